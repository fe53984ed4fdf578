// The whole library. docs/library.md introduces it.
#pragma once

#include "rekindle/checkpoints.h"
#include "rekindle/dataset.h"
#include "rekindle/describe.h"
#include "rekindle/device_result.h"
#include "rekindle/error.h"
#include "rekindle/gpu_model.h"
#include "rekindle/measure.h"
#include "rekindle/option_table.h"
#include "rekindle/renderer.h"
#include "rekindle/scene.h"
#include "rekindle/unsaved.h"
#include "rekindle/version.h"
#include "rekindle/views.h"
