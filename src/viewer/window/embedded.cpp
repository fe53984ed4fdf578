#include "viewer/window/embedded.h"

// C++20 has no #embed, so the assembler reads the file.
#define RK_EMBED(name, file)                                                  \
    asm(".pushsection .rodata\n" #name "_begin: .incbin \"" file "\"\n" #name \
        "_end: .popsection");                                                 \
    extern "C" const char name##_begin[], name##_end[];                       \
    std::string_view name() { return {name##_begin, name##_end}; }

namespace rekindle::viewer::embedded {

RK_EMBED(vertex_shader, SHADERS "/picture.vert")
RK_EMBED(fragment_shader, SHADERS "/picture.frag")
RK_EMBED(regular_font, REGULAR_FONT)
RK_EMBED(medium_font, MEDIUM_FONT)

}  // namespace rekindle::viewer::embedded
