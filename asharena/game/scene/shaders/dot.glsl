// An inked badge of constant size on screen: a circle, diamond, square, triangle or cross.

VARYING vec4 colour;
VARYING vec3 place;  // -1 to 1 across and up, and the shape's number

uniform vec4 tint;
uniform vec4 stroke;  // size in pixels, unused, whether it lies on the ground

#ifdef VERTEX
in vec4 p3d_Color;
in vec3 layer;

void main() {
    vec3 point = placed();
    point.z += stroke.z * (ground_at(point.xy) + 1.0);
    float half_size = 0.65 * stroke.x * pixel_at(point);
    point = raised(point, min(2.0 + 3.0 * half_size, 0.3 * distance(point, eye)));
    gl_Position = projected(point + mat3(p3d_ViewMatrixInverse) * vec3(layer.xy, 0.0) * 0.65 * stroke.x * pixel_at(point));
    colour = p3d_Color * tint;
    place = layer * vec3(1.3, 1.3, 1.0);
}

#else
float reach(vec2 spot, int shape) {
    vec2 size = abs(spot);
    if (shape == 1) return (size.x + size.y) * 0.72 + 0.12;
    if (shape == 2) return max(size.x, size.y) + 0.12;
    if (shape == 3) return max(size.x * 0.866 + spot.y * 0.5, -spot.y) + 0.38;
    if (shape == 4) return max(abs(size.x - size.y) * 0.72 + 0.6, (size.x + size.y) * 0.72 - 0.2);
    return length(spot);
}

void main() {
    float inside = (1.0 - reach(place.xy, int(place.z + 0.5))) * 0.5 * stroke.x;
    float border = min(2.0, 0.2 * stroke.x);
    pixel = vec4(mix(INK, colour.rgb, ramp(border - 0.8, border, inside)), colour.a * ramp(-0.5, 0.5, inside));
}
#endif
