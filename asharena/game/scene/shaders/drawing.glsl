// Flat colour, unlit and unveiled.

VARYING vec4 colour;

#ifdef VERTEX
in vec4 p3d_Color;

void main() {
    colour = p3d_Color;
    gl_Position = projected(placed());
}

#else
void main() { pixel = colour; }
#endif
