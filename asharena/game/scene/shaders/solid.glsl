// HARD walls, roofs and rocks, and LEAFY trees and hedges. A LOOSE one can be moved.
// Each face inks its own borders, and a round shape inks its own rim.

VARYING vec4 air, borders;
VARYING vec3 colour, shadow_place, pattern_place;
VARYING vec4 form;  // how squarely it faces the sun and the eye, its radius, the size of a pixel
VARYING vec4 sight;
#ifdef LAMPS
VARYING vec3 spot;
#endif

#ifdef VERTEX
in vec4 p3d_Color, edges;  // the colour's fourth part is the radius; the distances to the face's four borders
in vec3 p3d_Normal, layer;

void main() {
#ifdef LOOSE
    vec3 point = placed(), normal = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
#else
    vec3 point = p3d_Vertex.xyz, normal = p3d_Normal;
#endif
    gl_Position = projected(point);
    air = air_at(point);
    borders = edges;
    colour = weathered(p3d_Color.rgb, 0.92 * ramp(0.2, 0.6, normal.z));
#ifdef LAMPS
    spot = point;
#endif
    shadow_place = seen_from_sun(point + normal * 5.0);
    pattern_place = layer;
    form = vec4(dot(normal, sun), dot(normal, normalize(eye - point)), p3d_Color.a, pixel_at(point));
    sight = from_sight_line(point);
}

#else
uniform sampler2DArray patterns;

void main() {
    vec4 paper = paper_here(), marks = texture(patterns, pattern_place);
    float to_rim = form.z > 0.0 ? 0.5 * form.z * form.y * form.y : 1e3;
    float facing = form.x;
#ifdef LEAFY
    // Leaves nibble at the outline, and are inked in their own colour.
    float to_edge = min(to_rim, min(min(borders.x, borders.y), min(borders.z, borders.w)));
    to_edge = (to_edge - 2.5 * ramp(0.7, 0.3, marks.a)) / form.w;
    vec3 pen = colour * vec3(0.42, 0.46, 0.5);
    if (to_edge < 0.0 || paper.a < in_the_way(sight) * mix(0.92, 1.02, ramp(160.0, 110.0, length(sight.xyz))) - 0.001) discard;
    facing += 0.7 * (marks.a - 0.5);
    float light = ramp(0.0, 0.08, facing);
#else
#ifdef THRIFTY
    vec4 across = borders * (1.3 * max(form.y, 0.25) / form.w);
#else
    vec4 across = borders / max(fwidth(borders), 1e-5) * frame.z * 1.3;
#endif
    float to_edge = min(to_rim / form.w - min(0.006 * form.z / form.w, 0.8), min(min(across.x, across.y), min(across.z, across.w)));
    vec3 pen = INK;
    facing += form.z > 0.0 ? 0.12 * (marks.a - 0.5) : 0.0;
    float light = ramp(0.08, 0.16, facing) * sunshine(shadow_place, 0.4 * marks.a - 0.2);
#endif
    vec3 wash = colour * marks.rgb * (1.2 + 0.13 * ramp(0.62, 0.7, facing));
    float ink = ramp(1.9, 0.7, to_edge + paper.g * 0.6 - 0.3);
    ink *= 0.5 + 0.35 * ramp(1.8, 0.4, form.w);
    vec3 painted = lit(wash, light, paper);
#ifdef LAMPS
    painted = mix(painted, wash * LAMP, pool_at(from_lamp(spot), marks.a - 0.5));
#endif
    pixel = finished(mix(painted, pen * (1.0 - 0.55 * mood.z), ink), air, paper);
}
#endif
