// Transparent colour draped over the ground: a plain fill, a REGION with an outline, HEAT, or a soldier's BLOT.
// The z of a vertex is its height above the ground.

VARYING vec2 place;
VARYING float strength;

uniform vec4 tint;
#if defined(REGION) || defined(HEAT)
uniform vec4 extent;  // the grid's corner and size
uniform sampler2D cells;
uniform float fill;
#endif

#ifdef VERTEX
in vec4 p3d_Color;

void main() {
    vec3 point = placed();
#ifdef BLOT
    point.z -= ground_at(p3d_ModelMatrix[3].xy);  // now the soldier's height above the ground
    point.z = point.z < 3.0 ? ground_at(point.xy) + 0.6 : p3d_ModelMatrix[3].z + 0.6;
#else
    point.z += ground_at(point.xy) + 0.6;
#endif
#ifndef BLOT
    point = raised(point, past_grass(point));
#endif
    gl_Position = projected(raised(point, 1.0 + 4.0 * pixel_at(point)));
    strength = p3d_Color.a;
#if defined(REGION) || defined(HEAT)
    place = (point.xy - extent.xy) / extent.zw;
#else
    place = point.xy / map_size;
#endif
}

#else
void main() {
    vec4 paper = paper_here();
#if defined(REGION)
    vec2 cell = texture(cells, place).rg;  // inside or not, sharp and blurred
    float from_edge = (cell.r - 0.5) / max(fwidth(cell.r), 1e-4) * frame.z;
    float glow = step(0.5, cell.r) * (fill + 0.45 * ramp(1.0, 0.5, cell.g)) * (0.75 + 0.5 * paper.g);
    float line = ramp(2.0, 1.0, abs(from_edge));
    pixel = vec4(mix(tint.rgb, vec3(1.0), 0.6 * ramp(1.0, 0.0, abs(from_edge))), tint.a * max(glow, line));
#elif defined(HEAT)
    float heat = texture(cells, place).r;
    vec3 wash = mix(mix(tint.rgb, vec3(1.0, 0.85, 0.25), fill), tint.rgb, ramp(0.1, 0.8, heat));
    // Red stripes, since yellow alone would pass for dry grass.
    float stripe = fill * step(0.8, fract((gl_FragCoord.x - gl_FragCoord.y) * frame.z / 11.0));
    float cover = 0.26 + heat * (0.26 + 0.3 * paper.b) + 0.2 * stripe;
    pixel = vec4(mix(wash, tint.rgb, 0.8 * stripe), tint.a * ramp(0.0, 0.08, heat) * cover);
#elif defined(BLOT)
    pixel = vec4(shade * 0.3, (0.36 + 0.14 * paper.b) * ramp(0.1, 0.3, strength + 0.2 * (paper.r - 0.5)));
#else
    float on_map = step(0.0, min(min(place.x, place.y), 1.0 - max(place.x, place.y)));
    pixel = vec4(tint.rgb, tint.a * strength * on_map * (0.75 + 0.5 * paper.g));
#endif
}
#endif
