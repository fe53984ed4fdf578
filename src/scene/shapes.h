// The public helpers for meshes, with the arithmetic on their normals and colours.
#pragma once

#include "core/vector.h"
#include "rekindle/shapes.h"
