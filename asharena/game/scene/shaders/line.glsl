// A ribbon that faces the eye and keeps its width on screen.

VARYING vec4 colour;
VARYING vec2 place;  // units along it, and -1 to 1 across

uniform vec4 tint;
uniform vec4 stroke;  // width in pixels, length of a dash or 0, whether it lies on the ground, whether it fades far off
#ifdef TRAIL
uniform vec2 span;  // where the trail has faded away, and where the missile is
#endif

#ifdef VERTEX
in vec4 p3d_Color;
in vec3 heading;
in vec2 layer;

void main() {
    vec3 point = placed(), along = mat3(p3d_ModelMatrix) * heading;
    float size = pixel_at(point + stroke.z * vec3(0.0, 0.0, ground_at(point.xy)));
    float half_width = (0.5 * stroke.x + 0.5) * size;
    if (stroke.z > 0.0) {
        point.z += ground_at(point.xy) + 0.5;
        along.z += ground_at(point.xy + along.xy) - ground_at(point.xy);
        point = raised(point + vec3(0.0, 0.0, 0.6 * half_width), 1.0 + 3.0 * size + past_grass(point));
    }
    gl_Position = projected(point + normalize(cross(along, eye - point)) * half_width * layer.y);
    colour = p3d_Color * tint;
    colour.a *= max(1.0 - stroke.w * ramp(500.0, 1000.0, distance(point, eye)), drawn_map);
    vec2 beyond = max(-point.xy, point.xy - map_size);  // the map's edge, where a line on the ground ends
    colour.a *= 1.0 - stroke.z * ramp(20.0, 60.0, max(beyond.x, beyond.y));
    place = layer;
}

#else
void main() {
    float inside = (1.0 - abs(place.y)) * (0.5 * stroke.x + 0.5);
    float dash = stroke.y > 0.0 ? step(fract(place.x / stroke.y), 0.62) : 1.0;
    // A wide stroke gets a darker border, to stand out on any ground.
    vec3 wash = mix(colour.rgb, colour.rgb * 0.5, ramp(1.6, 0.8, inside) * ramp(2.5, 4.0, stroke.x));
    pixel = vec4(wash, colour.a * dash * min(inside, 1.0));
#ifdef TRAIL
    pixel.a *= ramp(span.x, span.y, place.x) * step(place.x, span.y);
#endif
}
#endif
