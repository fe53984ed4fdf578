#version 330 core
// Shows a picture that is already tone mapped, over a checkerboard where it is transparent.

uniform sampler2D picture;
uniform vec2 size;     // of the picture, which may fill only a corner of the texture
uniform float square;  // the checkerboard's, in pixels

in vec2 place;
out vec4 colour;

void main() {
    vec2 texel = clamp(place * size, vec2(0.5), size - 0.5);
    vec4 front = texture(picture, texel / vec2(textureSize(picture, 0)));
    vec2 cell = floor(gl_FragCoord.xy / square);
    float back = mix(0.22, 0.3, mod(cell.x + cell.y, 2.0));
    colour = vec4(mix(vec3(back), front.rgb, front.a), 1.0);
}
