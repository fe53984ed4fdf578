#pragma once

#include "viewer/mouse.h"
#include "viewer/window/interop.h"

namespace rekindle::viewer {

/// Shows the rendered pictures. It needs a current context, whose end frees what it has made there.
class Screen {
public:
    Screen();

    /// Takes the render thread's new frames, through interop where that works.
    void fetch(RenderThread& render_thread);
    /// Whether the last frame went from CUDA to OpenGL without leaving the GPU.
    bool uses_interop() const { return used_interop_; }

    /// Clears the window and draws the image. The second side lies to the right of `divider`.
    void draw(ImageSize window, const Viewport& viewport, std::optional<float> divider) const;

private:
    struct Texture {
        unsigned name = 0;
        ImageSize room{0, 0};
        ImageSize used{0, 0};
        std::optional<SharedTexture> shared;
    };

    void store(Texture& texture, const FrameBuffer& frame);

    unsigned program_;
    unsigned no_vertices_ = 0;
    int largest_side_ = 0;
    std::array<Texture, 2> textures_;
    bool try_interop_;
    bool used_interop_ = false;
};

}  // namespace rekindle::viewer
