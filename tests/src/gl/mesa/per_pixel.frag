// OpenGL's lighting equation at each pixel, with the fixed-function lights and a white material.
#version 130

in vec3 position;
in vec3 normal;
uniform sampler2D surface;

void main() {
    bool perspective = gl_ProjectionMatrix[3][3] == 0.0;
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 to_eye = perspective ? normalize(-position) : vec3(0, 0, 1);
    vec3 diffuse = gl_LightModel.ambient.rgb;
    vec3 gleam = vec3(0);
    for (int i = 0; i < 3; i++) {
        gl_LightSourceParameters light = gl_LightSource[i];
        vec3 ray = light.position.xyz - position * light.position.w;
        float d = length(ray);
        vec3 l = ray / d;
        float strength = 1.0;
        if (light.position.w != 0.0) {
            strength /= light.constantAttenuation
                + d * (light.linearAttenuation + d * light.quadraticAttenuation);
        }
        if (light.spotCutoff < 180.0) {
            float cosine = dot(-l, normalize(light.spotDirection));
            strength *= cosine < light.spotCosCutoff ? 0.0 : pow(cosine, light.spotExponent);
        }
        if (dot(n, l) > 0.0) {
            float facing = max(dot(n, normalize(l + to_eye)), 0.0);
            diffuse += strength * dot(n, l) * light.diffuse.rgb;
            gleam += strength * pow(facing, gl_FrontMaterial.shininess) * light.specular.rgb;
        }
    }
    gl_FragColor = texture(surface, vec2(0)) * vec4(min(diffuse, 1.0), 1)
        + vec4(gleam * gl_FrontMaterial.specular.rgb, 0);
}
