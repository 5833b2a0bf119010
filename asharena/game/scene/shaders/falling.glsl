// Streaks of rain, or flakes of SNOW, in a box that goes with the eye. Each keeps its place in the world.

VARYING vec3 place;  // -1 to 1 across and along it, and how strong it is

const vec3 BOX = vec3(760.0, 760.0, 460.0);

#ifdef VERTEX
in vec3 layer;  // its corner, and a number of its own

void main() {
#ifdef SNOW
    vec3 fall = vec3(14.0, 6.0, -46.0) * (0.7 + 0.6 * layer.z);
    vec3 drift = 9.0 * sin(seconds * vec3(1.1, 0.8, 0.0) + layer.z * 90.0);
#else
    vec3 fall = vec3(130.0, 50.0, -620.0) * (0.8 + 0.4 * layer.z), drift = vec3(0.0);
#endif
    vec3 middle = eye - p3d_ViewMatrixInverse[2].xyz * 300.0;
    vec3 off = (fract(p3d_Vertex.xyz + (fall * seconds + drift - middle) / BOX) - 0.5) * BOX, point = middle + off;
    float size = pixel_at(point);
#ifdef SNOW
    vec3 corner = mat3(p3d_ViewMatrixInverse) * vec3(layer.xy, 0.0) * clamp(1.0 + layer.z, 1.8 * size, 6.0 * size);
#else
    vec3 corner = normalize(cross(fall, eye - point)) * layer.x * 1.2 * size + fall * layer.y * 0.03;
#endif
    vec3 inside = 1.0 - 2.0 * abs(off) / BOX;
    float strength = ramp(0.0, 0.2, min(inside.x, min(inside.y, inside.z))) * ramp(30.0, 80.0, distance(point, eye));
    gl_Position = projected(point + corner);
    place = vec3(layer.xy, strength * (1.0 - drawn_map));
}

#else
void main() {
    vec3 pale = mix(vec3(1.0), haze + 0.35, mood.z);
#ifdef SNOW
    float out_from = length(place.xy);  // a cool rim shows a flake against the snow on the ground
    pixel = vec4(mix(pale, pale * vec3(0.7, 0.76, 0.88), ramp(0.55, 0.9, out_from)), place.z * ramp(1.0, 0.8, out_from));
#else
    pixel = vec4(pale * vec3(0.9, 0.95, 1.0), 0.75 * place.z * (1.0 - abs(place.x)) * ramp(-1.0, 0.5, place.y));
#endif
}
#endif
