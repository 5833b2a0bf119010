// The land, and each coat of paint on it: roads, fields, water. This covers most pixels and every texture read
// counts, so OPEN ground does not look for shadows, only the EDGE of a coat is blended, and a drawn MAP has
// contours in place of a pattern.

VARYING vec4 air;
VARYING vec3 colour, shadow_place;
VARYING vec2 pattern_place, contour;  // its height in contour steps, and how many pixels one step spans
VARYING float facing, depth;  // how squarely it faces the sun, and how far inside the coat it is

uniform vec4 coat;  // how ragged its edge is, whether it flows, how light (or dark) its rim is, how bare of snow
#ifdef LAMPS
VARYING vec3 spot;
#endif

#ifdef VERTEX
in vec4 p3d_Color;
in vec3 p3d_Normal, layer;  // pattern coordinates, depth inside the coat
invariant gl_Position;

const float CONTOUR_STEP = 24.0;

void main() {
    vec3 point = p3d_Vertex.xyz;
    gl_Position = projected(point);
    air = air_at(point);
    facing = dot(p3d_Normal, sun) / sun.z;
    float snow = ramp(0.72, 0.86, p3d_Normal.z) * (1.0 - coat.y) * (1.0 - coat.w);
    colour = weathered(p3d_Color.rgb, snow) * (1.0 + 0.25 * clamp(facing, 0.7, 1.15));
    shadow_place = seen_from_sun(point);
    pattern_place = layer.xy + coat.y * vec2(seconds * 0.02, 0.012 * sin(seconds * 1.3 + point.x * 0.02));
    depth = layer.z;
#ifdef LAMPS
    spot = point;
#endif
    contour = vec2(point.z + 9.0, (length(p3d_Normal.xy) / p3d_Normal.z + 0.001) * pixel_at(point)) / CONTOUR_STEP;
}

#else
uniform sampler2D pattern;

vec3 lit_here(vec3 wash, float light, vec4 paper, float relief) {
#ifdef LAMPS
    return mix(lit(wash, light, paper), wash * LAMP, pool_at(from_lamp(spot), relief));
#else
    return lit(wash, light, paper);
#endif
}

void main() {
    vec4 paper = paper_here();
#ifdef MAP
    float relief = paper.g - 0.5, line = ramp(1.1, 0.3, abs(fract(contour.x) - 0.5) / contour.y);
    vec3 wash = mix(colour * 0.8, vec3(0.45, 0.3, 0.16), (0.8 * drawn_map - 0.4) * line * (1.0 - air.a));
#else
    vec4 marks = texture(pattern, pattern_place);
    float relief = marks.a - 0.5;
    vec3 wash = colour * marks.rgb;
#endif
    float light = ramp(0.42, 0.62, facing + 0.2 * relief);
#ifndef OPEN
    light *= sunshine(shadow_place, relief);
#endif
#ifdef EDGE
    float inside = depth + coat.x * relief;
    pixel = vec4(finished(lit_here(wash + coat.z * ramp(7.0, 2.0, inside), light, paper, relief), air, paper).rgb, ramp(-1.0, 1.0, inside));
#elif defined(MAP)
    // The wash ends raggedly on the bare paper.
    float bare = mix(air.a, ramp(0.5, 0.95, air.a + 1.2 * relief * (1.0 - air.a)), ramp(0.4, 0.6, air.a) * 0.7);
    pixel = finished(lit_here(wash, light, paper, relief), vec4(air.rgb, max(bare, min(air.a, 0.4))), paper);
#else
    pixel = finished(lit_here(wash, light, paper, relief), air, paper);
#endif
}
#endif
