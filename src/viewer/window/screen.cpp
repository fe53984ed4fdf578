#include "viewer/window/screen.h"

#include <fmt/core.h>
#include <glad/gl.h>

#include "viewer/window/embedded.h"

namespace rekindle::viewer {
namespace {

void attach(GLuint program, GLenum stage, std::string_view source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.data();
    const auto length = GLint(source.size());
    glShaderSource(shader, 1, &text, &length);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

GLuint picture_program() {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, embedded::vertex_shader());
    attach(program, GL_FRAGMENT_SHADER, embedded::fragment_shader());
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw Error(fmt::format("OpenGL refused the viewer's shaders: {}", log.data()));
}

bool is_nvidia() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_VENDOR)))
        .starts_with("NVIDIA");
}

}  // namespace

Screen::Screen() : program_(picture_program()), try_interop_(is_nvidia()) {
    glGenVertexArrays(1, &no_vertices_);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_side_);
    for (Texture& texture : textures_) glGenTextures(1, &texture.name);
}

void Screen::fetch(RenderThread& render_thread) {
    render_thread.take_frames(
        [&](size_t side, const FrameBuffer& frame) { store(textures_.at(side), frame); });
    render_thread.keep_frames_on_gpu(try_interop_);
}

/// A texture only grows, since previews change size often and sharing one with CUDA is slow.
void Screen::store(Texture& texture, const FrameBuffer& frame) {
    const auto [width, height] = texture.used = frame.size();
    if (std::max(width, height) > largest_side_) {
        throw OptionError(
            fmt::format("--size: this OpenGL shows at most {} pixels a side", largest_side_));
    }
    glBindTexture(GL_TEXTURE_2D, texture.name);
    if (width > texture.room.width || height > texture.room.height) {
        texture.shared.reset();
        texture.room = {std::max(width, texture.room.width), std::max(height, texture.room.height)};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.room.width, texture.room.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        texture.shared.emplace(texture.name);
    }
    used_interop_ = frame.on_gpu() && try_interop_ && texture.shared->write(frame);
    if (used_interop_) return;

    std::vector<Rgba8> downloaded;
    if (frame.on_gpu()) {
        try_interop_ = false;
        downloaded = download(frame);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                    frame.on_gpu() ? downloaded.data() : frame.pixels());
}

void Screen::draw(ImageSize window, const Viewport& viewport, std::optional<float> divider) const {
    glClearColor(0.055F, 0.06F, 0.075F, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    const plot::Rectangle& image = viewport.image;
    const int bottom = window.height - int(image.bottom);
    glViewport(int(image.left), bottom, int(image.width()), int(image.height()));
    glUseProgram(program_);
    glBindVertexArray(no_vertices_);
    glUniform1f(glGetUniformLocation(program_, "square"), float(10 * viewport.scale));
    glEnable(GL_SCISSOR_TEST);
    const std::array edges{int(image.left), int(image.left + divider.value_or(1) * image.width()),
                           int(image.right)};
    for (size_t side = 0; side < textures_.size(); ++side) {
        const Texture& texture = textures_[side];
        if (texture.used.width == 0) continue;
        glScissor(edges[side], bottom, edges[side + 1] - edges[side], int(image.height()));
        glBindTexture(GL_TEXTURE_2D, texture.name);
        glUniform2f(glGetUniformLocation(program_, "size"), float(texture.used.width),
                    float(texture.used.height));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace rekindle::viewer
