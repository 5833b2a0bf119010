// Blades of tall grass. They sway, and part round the soldier whom the camera follows.

VARYING vec4 air;
VARYING vec3 colour;
VARYING vec3 place;  // -1 to 1 across the blade, how much sun reaches it, how much lamplight

#ifdef VERTEX
in vec4 p3d_Color;
in vec3 layer;  // from its middle to its edge, how far up the blade, how far above its root

const vec3 FROSTED = vec3(0.86, 0.72, 0.5);

void main() {
    vec3 point = p3d_Vertex.xyz;
    vec3 root = point - vec3(0.0, 0.0, layer.z);
    vec2 right = normalize(p3d_ViewMatrixInverse[0].xy), off = root.xy - focus.xy;
    float wind = sin(seconds * 1.5 + root.x * 0.011 + root.y * 0.006) + 0.4 * sin(seconds * 2.7 + root.y * 0.05);
    float parted = focus.w * ramp(62.0, 22.0, length(off)) * ramp(130.0, 100.0, abs(focus.z - root.z));
    float ducked = max(0.55 * parted, ramp(90.0, 30.0, distance(point, eye)));
    point.xy += right * layer.x + layer.y * layer.y * (vec2(2.4, 1.2) * wind + 13.0 * parted * normalize(off + 0.01));
    point.z -= layer.z * ducked;
    point.xy += drawn_map * 0.6 * layer.z * vec2(-right.y, right.x);  // on a map they lean back, like pen strokes
    gl_Position = projected(point);
    air = air_at(point);
    colour = weathered(mix(p3d_Color.rgb, FROSTED, 0.6 * mood.y), 0.85 - 0.85 * layer.y) * (1.0 + 0.25 * drawn_map);
    place = vec3(sign(layer.x), sunshine(seen_from_sun(point + sun * 12.0), 0.0), 0.0);
    place.z = mood.z > 0.0 ? pool_at(from_lamp(root), 0.0) : 0.0;
}

#else
void main() {
    vec4 paper = paper_here();
    vec3 wash = colour * (place.x > 0.25 ? 0.88 : 1.0);  // the fold down its middle
    pixel = finished(mix(lit(wash, place.y, paper), wash * LAMP, place.z), air, paper);
}
#endif
