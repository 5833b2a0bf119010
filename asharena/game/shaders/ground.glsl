// The land, and each coat of paint on it: roads, fields, water.

VARYING vec4 air;
VARYING vec3 colour, shadow_place;
VARYING vec2 pattern_place;
VARYING vec3 lie;  // how squarely it faces the sun, how far inside the coat it is, its height in contours

uniform vec4 coat;  // how ragged its edge is, how it drifts, how light (or dark) its rim is

#ifdef VERTEX
in vec4 p3d_Color;
in vec3 p3d_Normal, layer;  // pattern coordinates, depth inside the coat
invariant gl_Position;

void main() {
    vec3 point = p3d_Vertex.xyz;
    gl_Position = projected(point);
    air = air_at(point);
    colour = p3d_Color.rgb;
    shadow_place = seen_from_sun(point);
    pattern_place = layer.xy + coat.y * vec2(seconds * 0.02, 0.012 * sin(seconds * 1.3 + point.x * 0.02));
    lie = vec3(dot(p3d_Normal, sun) / sun.z, layer.z, point.z / 24.0 + 0.37);
}

#else
uniform sampler2D pattern;

void main() {
    vec4 paper = paper_here(), marks = texture(pattern, pattern_place);
    float light = ramp(0.25, 0.6, texture(shadows, shadow_place) + 0.3 * (marks.a - 0.5));
    light *= ramp(0.42, 0.62, lie.x + 0.2 * (marks.a - 0.5));
    vec3 wash = colour * marks.rgb * (1.0 + 0.25 * min(lie.x, 1.15));
#ifdef COAT
    float inside = lie.y + coat.x * (marks.a - 0.5);
    wash += coat.z * ramp(7.0, 2.0, inside);
#endif
#ifdef CONTOURS
    float contour = ramp(1.1, 0.3, abs(fract(lie.z) - 0.5) / max(fwidth(lie.z), 1e-5));
    wash = mix(wash, vec3(0.45, 0.3, 0.16), 0.4 * contour * drawn_map);
#endif
    pixel = finished(lit(wash, light, paper), air, paper);
#ifdef COAT
    pixel.a = ramp(-1.0, 1.0, inside);
#endif
}
#endif
