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

void main() { pixel = finished(texture(panorama, place).rgb, vec4(PAPER, drawn_map), paper_here()); }
#endif
