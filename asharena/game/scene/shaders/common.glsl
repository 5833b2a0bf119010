// What every program shares: the paper, the light and the air. All positions are in map units.

const vec3 PAPER = vec3(0.97, 0.94, 0.86);
const vec3 INK = vec3(0.22, 0.16, 0.14);
const vec3 LAMP = vec3(1.22, 0.93, 0.52);
const float STILL_SHADOWS = 2048.0;  // texels a side; see cameras.py

uniform vec4 frame;  // seconds, how much of a drawn map this is, line widths per pixel, the picture's height in line widths
uniform vec4 focus;  // a point that foliage must not hide, and whether there is one
uniform vec3 sun, sunlight, shade, haze;
uniform vec3 mist;  // the distance at which haze begins, that over which it thickens, and the most that it veils
uniform vec3 mood;  // how grey colours are, how white the snow lies, and how dark it is
uniform sampler2D lamplight;  // see lamps.py
uniform vec2 map_size;
uniform mat4 to_sun;
#ifdef THRIFTY
uniform sampler2D shadows;
#else
uniform sampler2DShadow shadows;
#endif
uniform sampler2D sheet;  // grain, blooms, hatching, stipple

#define seconds frame.x
#define drawn_map frame.y

float ramp(float from, float to, float value) { return clamp((value - from) / (to - from), 0.0, 1.0); }

// How much sun reaches a place as the sun sees it. `relief` roughens the edge of a shadow.
float sunshine(vec3 place, float relief) {
#ifdef THRIFTY
    return step(place.z, texelFetch(shadows, ivec2(clamp(place.xy, 0.0, 0.999) * STILL_SHADOWS + 7.0 * relief), 0).r);
#else
    return ramp(0.25, 0.6, textureLod(shadows, place, 0.0) + 0.3 * relief);
#endif
}

// How far a point is from the foot of the nearest lamp, where 1 is the edge of its light.
float from_lamp(vec3 point) {
    vec3 lamp = textureLod(lamplight, point.xy / map_size, 0.0).xyz;
    return length(vec2(lamp.x, (point.z - lamp.y) * lamp.z));
}

// How strongly lamplight tells there: a wash with a dried edge, and a second one about the lamp.
float pool_at(float away, float relief) {
    float washes = 0.5 + 0.2 * ramp(0.63, 0.57, away + 0.2 * relief) + 0.3 * ramp(0.9, 0.1, away);
    return mood.z * washes * ramp(1.015, 0.985, away + 0.05 * relief);
}

#ifdef VERTEX
uniform mat4 p3d_ModelMatrix, p3d_ViewProjectionMatrix, p3d_ViewMatrixInverse, p3d_ProjectionMatrix;
uniform sampler2D heights, tall_grass;
in vec4 p3d_Vertex;

#define eye p3d_ViewMatrixInverse[3].xyz

vec3 placed() { return (p3d_ModelMatrix * p3d_Vertex).xyz; }
vec4 projected(vec3 point) { return p3d_ViewProjectionMatrix * vec4(point, 1.0); }
float pixel_at(vec3 point) { return distance(point, eye) * 2.0 / (frame.w * p3d_ProjectionMatrix[1][1]); }
vec3 seen_from_sun(vec3 point) { return (to_sun * vec4(point, 1.0)).xyz; }

// Nearer to the eye but on the same pixel, to win the depth test against the ground.
vec3 raised(vec3 point, float by) { return point + normalize(eye - point) * by; }

// How much nearer to the eye a mark on the ground must be, to show over any tall grass there.
float past_grass(vec3 point) {
    float grass = textureLod(tall_grass, point.xy / map_size, 0.0).r, away = distance(point, eye);
    return min(1.25 * grass * away / max(eye.z - point.z, 1.0), 0.5 * away);
}

float ground_at(vec2 point) {
    vec2 last = vec2(textureSize(heights, 0) - 1);
    vec2 place = clamp(point / 32.0, vec2(0.0), last - 0.001), part = fract(place);
    ivec2 cell = ivec2(place);
    float first = texelFetch(heights, cell, 0).r, opposite = texelFetch(heights, cell + 1, 0).r;
    float between = texelFetch(heights, cell + (part.x > part.y ? ivec2(1, 0) : ivec2(0, 1)), 0).r;
    return first + (between - first) * max(part.x, part.y) + (opposite - between) * min(part.x, part.y);
}

// The colour and amount of what veils a point: haze with distance, bare paper beyond the edge of a drawn map.
// Haze lies low, so a camera high above looks through little of it.
vec4 air_at(vec3 point) {
    float far = distance(point.xy, eye.xy) / (1.0 + max(eye.z - point.z, 0.0) / 1500.0);
    vec2 beyond = max(-point.xy, point.xy - map_size);
    float outside = length(max(beyond, 0.0));
    float veil = max(mist.z - mist.z * exp(-max(far - mist.x, 0.0) / mist.y), ramp(3000.0, 8500.0, outside));
    float margin = 0.08 + 0.25 * ramp(1800.0, 500.0, mist.y) * (1.0 - mood.z) + 0.32 * ramp(0.0, 64.0, outside) + 0.6 * ramp(64.0, 380.0, outside);
    return mix(vec4(haze, veil), vec4(PAPER, min(margin, 1.0)), drawn_map);
}

// A colour under this sky: greyer, and white with as much `snow` as can lie on it.
vec3 weathered(vec3 colour, float snow) {
    colour *= 1.0 + 0.22 * mood.z * drawn_map;  // a map must be read, even at night
    return mix(mix(colour, vec3(dot(colour, vec3(0.35, 0.5, 0.15))), mood.x), vec3(0.93, 0.95, 0.985), mood.y * snow);
}

// A point as seen along the line from the eye to the focus: two distances off it, one along it, and its length.
vec4 from_sight_line(vec3 point) {
    vec3 line = focus.xyz - eye, ahead = normalize(line), aside = normalize(cross(ahead, vec3(0.001, 0.0, 1.0)));
    return vec4((point - eye) * mat3(aside, cross(aside, ahead), ahead), focus.w * length(line));
}

#else
out vec4 pixel;

#ifdef THRIFTY
// A software renderer spends most of its time reading textures, so the grain is baked into the patterns instead.
vec4 paper_here() {
    float hatching = ramp(0.22, 0.42, abs(fract((gl_FragCoord.x - gl_FragCoord.y) * 0.15) - 0.5));
    return vec4(0.5, 0.5, 0.8 * hatching, fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))));
}
#else
vec4 paper_here() { return texelFetch(sheet, ivec2(gl_FragCoord.xy) & 511, 0); }
#endif

// How much of a point to rub out because it is next to the eye, or between the eye and the focus.
float in_the_way(vec4 sight) {
    float between = ramp(72.0, 46.0, length(sight.xy)) * ramp(45.0, 15.0, sight.z - sight.w) * min(sight.w, 1.0);
    return max(ramp(104.0, 96.0, length(sight.xyz)), between);
}

// Two washes, warm and cool, with pencil hatching in the cool one.
vec3 lit(vec3 colour, float light, vec4 paper) {
    return mix(colour * (shade - 0.12 * paper.b) + vec3(0.05, 0.075, 0.135), colour * sunlight, light);
}

// Pigment settles into the grain and blooms of the paper, most of all in the middle tones.
vec3 settled(vec3 colour, vec4 paper) {
#ifdef THRIFTY
    return colour;
#else
    return colour - (colour - colour * colour) * (paper.r * 0.4 - 0.31 + (paper.g - 0.5) * vec3(1.15, 0.9, 0.45));
#endif
}

vec4 finished(vec3 colour, vec4 air, vec4 paper) { return vec4(mix(settled(colour, paper), air.rgb, air.a), 1.0); }
#endif
