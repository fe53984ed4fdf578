#include "device/instantiate.h"
#include "replay/medium_probe_kernel.h"
#include "replay/pick_kernel.h"
#include "replay/replay_kernels.h"
#include "replay/survey_kernel.h"

RK_KERNEL(rekindle::ReplayKernel<rekindle::SurfaceWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::PlainLengthWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::GuidedLengthWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::CoverageWalk>);
RK_KERNEL(rekindle::SurveyKernel);

RK_KERNEL(rekindle::PickSurfaceKernel);
RK_KERNEL(rekindle::CentreKernel);
RK_KERNEL(rekindle::MediumProbeKernel);
