// A painted panorama that travels with the eye, behind everything else.

VARYING vec2 place;

#ifdef VERTEX
in vec2 layer;

void main() {
    place = layer;
    gl_Position = projected(eye + p3d_Vertex.xyz * 1000.0).xyww;
    gl_Position.z *= 0.999999;
}

#else
uniform sampler2D panorama;

void main() {
    vec3 wash = texture(panorama, place).rgb;
#ifdef MOON
    vec2 off = (place - vec2(0.09, 0.3)) * vec2(180.0, 45.0);  // in degrees
    wash += vec3(0.16, 0.18, 0.2) * exp(-length(off) / 3.0);
    float disc = ramp(1.5, 1.42, length(off)) * (0.12 + 0.88 * ramp(1.3, 1.45, length(off - vec2(0.75, 0.35))));
    wash = mix(wash, vec3(1.0, 0.97, 0.82), disc);
#endif
    pixel = finished(wash, vec4(PAPER, drawn_map), paper_here());
}
#endif
