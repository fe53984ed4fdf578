// Turns the vertices and faces in a stretch of an OBJ file into numbers. That is most of the work
// of reading it, and needs nothing from the lines before, so threads can share it.
#pragma once

#include <exception>

#include "import/obj/obj_faces.h"
#include "import/obj/statements.h"

namespace rekindle {

struct ObjNumbers {
    /// `Other` is any statement that is not geometry, and a vertex with a number that is not
    /// finite.
    enum class Kind : uint8_t { Position, ColouredPosition, Normal, Uv, Face, Other };

    struct Statement {
        Kind kind;
        uint32_t corners;  ///< of a face, which are the next of `indices`
        Statements::Stretch text;
    };

    std::vector<Statement> statements;
    std::vector<Vec3d> vectors;  ///< one for each position, normal and uv
    std::vector<ObjIndices> indices;
    std::exception_ptr failure;  ///< of the malformed statement that follows those, if any
};

ObjNumbers read_obj_numbers(Statements statements, const Statements::Stretch& stretch);

}  // namespace rekindle
