// Rectangles in clip space, nearer than anything, so that the depth test turns away what lies under them.

#ifdef VERTEX
void main() { gl_Position = vec4(p3d_Vertex.xy, -0.99999, 1.0); }

#else
void main() { pixel = vec4(1.0); }
#endif
