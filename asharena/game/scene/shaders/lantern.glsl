// A lantern that faces the eye, and in the dark its flame and halo.

VARYING vec2 place;  // across and up from the flame, in units at its true size
VARYING float flicker, veiled;

const float HALO = 44.0;

#ifdef VERTEX
in vec2 layer;

void main() {
    vec3 flame = placed();
    float size = max(1.0, 0.33 * pixel_at(flame) * mood.z);  // far off, it stays a spark
    place = layer * HALO;
    flicker = 1.0 + 0.05 * sin(seconds * 9.0 + flame.x) + 0.04 * sin(seconds * 5.3 + flame.y);
    veiled = air_at(flame).a * (1.0 - 0.6 * mood.z);
    gl_Position = projected(raised(flame, 9.0) + mat3(p3d_ViewMatrixInverse) * vec3(place * size, 0.0));
}

#else
void main() {
    float away = length(place) / (HALO * 0.9 * flicker) + 0.1 * (paper_here().g - 0.5);
    float halo = mood.z * (0.16 * ramp(1.0, 0.9, away) + 0.2 * ramp(0.6, 0.52, away) + 0.5 * ramp(0.6, 0.0, away));
    float side = abs(place.x) - 5.0 - 0.12 * place.y;
    float glass = step(side, 0.0) * step(abs(place.y), 7.0);
    float cap = step(abs(place.x), 7.5 - 1.3 * (place.y - 7.0)) * step(7.0, place.y);
    float body = max(cap, step(side, 1.1) * step(abs(place.y + 0.8), 8.0));
    vec3 fire = mix(vec3(1.0, 0.72, 0.26), vec3(1.0, 0.98, 0.8), ramp(5.5, 2.0, length(place * vec2(1.5, 0.8))));
    vec3 wash = mix(vec3(1.0, 0.8, 0.4), mix(INK, mix(vec3(0.9, 0.85, 0.66), fire, min(2.0 * mood.z, 1.0)), glass), body);
    pixel = vec4(wash, max(body, halo) * (1.0 - veiled));
}
#endif
