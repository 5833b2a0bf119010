// A burst of round puffs, or of STARS, that fly out from a point and wear away.

VARYING vec3 place;  // -1 to 1 across and up, and a number of its own
VARYING vec4 sight;

uniform vec4 tint;  // its alpha is how readily it gives way to the eye
uniform vec4 burst;  // how far out the puffs are, their radius, how far they have risen, how worn they are

#ifdef VERTEX
in vec3 layer;

void main() {
    vec3 drift = 0.03 * sin(seconds * 0.7 + layer.z * vec3(31.0, 47.0, 59.0));
    vec3 centre = p3d_ModelMatrix[3].xyz + (p3d_Vertex.xyz + drift) * burst.x + vec3(0.0, 0.0, burst.z * (0.5 + layer.z));
    vec3 point = centre + mat3(p3d_ViewMatrixInverse) * vec3(layer.xy, 0.5) * burst.y * (0.75 + 0.25 * layer.z);
    gl_Position = projected(point);
    place = layer;
    sight = from_sight_line(point);
}

#else
void main() {
    vec4 paper = paper_here();
#ifdef STARS
    float inside = 1.0 - burst.w - sqrt(abs(place.x)) * 0.9 - sqrt(abs(place.y)) * 0.9 + 0.2;
    if (inside < 0.0) discard;
    pixel = vec4(mix(tint.rgb, vec3(1.0, 1.0, 0.92), ramp(0.15, 0.4, inside)), 1.0);
#else
    float scallop = abs(sin(3.5 * atan(place.y, place.x) + place.z * 40.0));
    float inside = 0.88 + 0.12 * scallop - length(place.xy);
    float worn = max(burst.w * (1.6 - inside), in_the_way(sight) * tint.a * 0.85);
    if (inside < 0.0 || 0.6 * paper.a + 0.4 * paper.g < worn) discard;
    float light = ramp(1.08, 1.0, distance(place.xy, vec2(-0.2, 0.38)) + 0.1 * scallop);
    vec3 wash = tint.rgb * mix(mix(shade, vec3(1.0), 0.45) - 0.08 * paper.b, vec3(1.0), light);
    pixel = vec4(settled(mix(wash, INK, 0.4 * ramp(1.8, 0.8, inside / fwidth(inside))), paper), 1.0);
#endif
}
#endif
