#include "device/instantiate.h"
#include "schedule/survey_kernel.h"

RK_KERNEL(rekindle::SurveyKernel);
