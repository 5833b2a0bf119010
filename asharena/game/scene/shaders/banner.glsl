// A camp's flag, waving in the wind. It grows on a drawn map, as the soldiers do.

VARYING vec3 place;  // 0 to 1 from the pole, -1 to 1 up the cloth (more on the pole), the slope of the wave

uniform vec4 tint;

#ifdef VERTEX
in vec2 layer;

void main() {
    float wave = layer.x * 7.0 - seconds * 4.0;
    vec3 foot = p3d_ModelMatrix[3].xyz;
    vec3 local = p3d_Vertex.xyz + layer.x * vec3(0.0, 7.0 * sin(wave) - 14.0, 2.5 * cos(wave) - 4.0);
    local.yz += drawn_map * vec2(0.6, -0.2) * local.z;  // leaning back, to be seen from above
    vec2 right = normalize(p3d_ViewMatrixInverse[0].xy);  // and turned to the eye, whichever way up the map is
    local.xy = drawn_map > 0.5 ? right * local.x + vec2(-right.y, right.x) * local.y : local.xy;
    gl_Position = projected(vec3(foot.xy, foot.z + ground_at(foot.xy)) + local * (1.0 + 0.8 * drawn_map));
    place = vec3(layer, cos(wave));
}

#else
void main() {
    vec4 paper = paper_here();
    vec3 dye = mix(tint.rgb, PAPER, step(abs(place.y), 0.22));
    vec3 cloth = mix(lit(dye, ramp(-0.5, -0.3, place.z), paper), dye, 0.6 * mood.z);
    pixel = vec4(settled(mix(cloth, INK, step(0.92, max(abs(place.y), place.x - 0.06))), paper), 1.0);
}
#endif
