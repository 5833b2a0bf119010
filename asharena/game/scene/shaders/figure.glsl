// Soldiers, their kit and other small things. With OUTLINE it draws their swollen back faces in ink, and with
// CASTER only their depth. The alpha of a colour is its finish: see models/paints.py.

VARYING vec4 air, colour;
VARYING vec2 texture_place;
VARYING vec3 lie;  // how squarely it faces the light, how much sun reaches it, how far it is from an inked rim
VARYING vec3 glow;  // light that is added in the dark, so that a soldier can always be made out

uniform vec4 side;  // the side's colour, and how ghostly the figure is

#ifdef VERTEX
uniform mat4 p3d_TransformTable[32];
uniform vec4 p3d_ColorScale;
in vec4 p3d_Color, transform_weight;
in uvec4 transform_index;
in vec3 p3d_Normal;
in vec2 p3d_MultiTexCoord0;

void main() {
    vec4 local = p3d_Vertex;
    vec3 normal = p3d_Normal;
#ifdef SKINNED
    mat4 skin = p3d_TransformTable[transform_index.x] * transform_weight.x
        + p3d_TransformTable[transform_index.y] * transform_weight.y
        + p3d_TransformTable[transform_index.z] * transform_weight.z
        + p3d_TransformTable[transform_index.w] * transform_weight.w;
    local = skin * local;
    normal = mat3(skin) * normal;
#endif
    vec3 point = (p3d_ModelMatrix * local).xyz;
    normal = normalize(mat3(p3d_ModelMatrix) * normal);
    colour = p3d_Color * p3d_ColorScale;
#ifdef PROP
    air = air_at(point);
#else
    air = air_at(p3d_ModelMatrix[3].xyz) * vec4(1.0, 1.0, 1.0, 0.25);
#endif
#if defined(OUTLINE)
    float size = pixel_at(point);
    float width = abs(colour.a - 0.5) < 0.1 ? -size : clamp(0.55, 1.1 * size, 1.8 * size);
    point = raised(point + normal * width, -0.6);
#elif !defined(CASTER)
    colour.rgb = pow(colour.rgb, vec3(1.0 / 2.2)) * (colour.a < 0.37 ? side.rgb : vec3(1.0));
    texture_place = p3d_MultiTexCoord0;
#if defined(BLADES) || defined(PROP)
    colour.rgb = weathered(colour.rgb, 0.0);
    glow = mood.z > 0.0 ? vec3(0.8, 0.45, -0.1) * pool_at(from_lamp(point), 0.0) : vec3(0.0);
#else
    // All of a soldier is lit or none, by its feet, as the rule has it.
    glow = mood.z > 0.0 && from_lamp(p3d_ModelMatrix[3].xyz) <= 1.0 ? vec3(0.8, 0.54, 0.12) : vec3(0.24, 0.2, 0.14) * (1.0 + drawn_map);
    glow *= mood.z * mood.z;
#endif
    vec3 to_eye = normalize(eye - point);
    // The light leans towards the eye, so that a face is never lost against the sun.
    lie.x = dot(normal, normalize(sun + 0.75 * to_eye));
    // Asked from well towards the sun, so that trees shade a figure but its own hat does not.
    lie.y = 0.4 + 0.6 * sunshine(seen_from_sun(point + sun * 70.0), 0.0);
#if defined(SKINNED) || defined(BLADES) || defined(PROP)
    lie.z = 1.0;
#else
    lie.z = dot(normal, to_eye) + ramp(480.0, 380.0, distance(point, eye));  // stands in for a distant outline
#endif
#endif
    gl_Position = projected(point);
}

#elif defined(CASTER)
void main() { pixel = vec4(1.0); }

#elif defined(OUTLINE)
void main() { pixel = vec4(mix(mix(INK * (1.0 - 0.55 * mood.z), air.rgb, air.a), side.rgb * 0.8, side.a), 1.0); }

#else
uniform sampler2D p3d_Texture0;

void main() {
    vec4 paper = paper_here();
    vec3 wash = colour.rgb;
#ifdef TEXTURED
    wash *= texture(p3d_Texture0, texture_place).rgb;
#endif
    float light = ramp(0.26, 0.34, lie.x) * lie.y, gleam = abs(colour.a - 0.75) < 0.1 ? 0.6 : 0.08;
    wash = mix(lit(wash, light, paper * 0.6) + wash * glow, vec3(1.0, 0.99, 0.94), gleam * ramp(0.84, 0.87, lie.x) * light);
    wash = mix(wash, INK, 0.8 * ramp(0.5, 0.32, lie.z));
    wash = mix(wash, mix(PAPER, side.rgb, 0.15 + 0.3 * paper.b), 0.85 * side.a);
    pixel = finished(wash, air, paper);
}
#endif
