#include "device/instantiate.h"
#include "replay/replay_kernels.h"
#include "replay/survey_kernel.h"

RK_KERNEL(rekindle::ReplayKernel<rekindle::SurfaceWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::PlainLengthWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::GuidedLengthWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::CoverageWalk>);
RK_KERNEL(rekindle::SurveyKernel);
