// The last pass at high quality: the paper cockles the picture a little, and pigment pools along edges.

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = p3d_Vertex.xz * 0.5 + 0.5;
    gl_Position = vec4(p3d_Vertex.xz, 0.0, 1.0);
}

#else
uniform sampler2D picture;

void main() {
    vec2 dab = 1.0 / (vec2(textureSize(picture, 0)) * frame.z), spot = gl_FragCoord.xy * frame.z / 256.0;
    vec2 here = place + 1.6 * dab * (vec2(texture(sheet, spot).g, texture(sheet, spot.yx + 0.4).g) - 0.5);
    vec3 colour = texture(picture, here).rgb, around = vec3(0.0);
    for (int turn = 0; turn < 6; turn++) {
        around += texture(picture, here + 3.0 * dab * vec2(cos(turn * 1.047), sin(turn * 1.047))).rgb / 6.0;
    }
    pixel = vec4(colour - 0.45 * clamp(around - colour, 0.0, 0.12), 1.0);
}
#endif
