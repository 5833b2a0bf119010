// The last pass. At high quality the paper cockles the picture a little, pigment pools along edges, and toward the
// rim of the page the paint gives out and leaves the drawing bare. When THRIFTY it only enlarges.

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = p3d_Vertex.xy * 0.5 + 0.5;
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
}

#else
uniform sampler2D picture;

#ifdef THRIFTY
void main() { pixel = vec4(texture(picture, place).rgb, 1.0); }

#else
void main() {
    vec2 size = vec2(textureSize(picture, 0)) * frame.z, dab = 1.0 / size, spot = gl_FragCoord.xy * frame.z / 256.0;
    vec2 here = place + 2.4 * dab * (vec2(texture(sheet, spot).g, texture(sheet, spot.yx + 0.4).g) - 0.5);
    vec3 colour = texture(picture, here).rgb, around = vec3(0.0);
    for (int turn = 0; turn < 6; turn++) {
        around += texture(picture, here + 3.0 * dab * vec2(cos(turn * 1.047), sin(turn * 1.047))).rgb / 6.0;
    }
    float stroke = ramp(0.02, 0.2, dot(around - colour, vec3(0.33)));
    colour -= 0.45 * clamp(around - colour, 0.0, 0.12);

    vec4 paper = paper_here();
    vec2 inward = min(place, 1.0 - place) * size / size.y;
    float brushed = texture(sheet, spot * vec2(0.12, 0.5)).g - 0.5;
    float depth = 0.17 - length(max(0.17 - inward, 0.0)) + 0.075 * brushed + 0.02 * (paper.r - 0.5);
    float painted = 0.5 * ramp(0.014, 0.018, depth) + 0.32 * ramp(0.034, 0.038, depth) + 0.18 * ramp(0.04, 0.11, depth);
    vec3 drawing = mix(settled(PAPER, paper), vec3(0.5, 0.42, 0.38), 0.7 * stroke * ramp(-0.03, 0.01, depth));
    pixel = vec4(mix(drawing, colour, mix(painted, 1.0, 0.7 * drawn_map)), 1.0);
}
#endif
#endif
