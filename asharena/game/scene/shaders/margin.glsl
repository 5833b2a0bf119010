// The unpainted margin of the page: a frame in clip space with a ragged inner edge.

VARYING float inward;

#ifdef VERTEX
void main() {
    inward = p3d_Vertex.z;
    vec2 width = 0.04 * vec2(p3d_ProjectionMatrix[0][0] / p3d_ProjectionMatrix[1][1], 1.0);
    gl_Position = vec4(p3d_Vertex.xy * (1.0 - inward * width), 0.0, 1.0);
}

#else
void main() {
    vec4 paper = paper_here();
    pixel = vec4(settled(PAPER, paper), ramp(0.72, 0.48, inward + 0.55 * (paper.g - 0.5) + 0.2 * (paper.r - 0.5)));
}
#endif
