// SPDX-License-Identifier: Apache-2.0
#include "functors/transform.hpp"

#include "runtime/images.hpp"

namespace cv::warpcv::detail {

void runTransform(std::initializer_list<_InputArray> sources, const int* sourceTypes,
                  OutputArray dst, int dstType, const cuda::Stream& stream,
                  const TransformLauncher& launch)
{
    Call call("warpcv::transform", handleOf(stream));
    const size_t count = sources.size() == 1 ? 1 : 2;
    const Source first(call, *sources.begin(), count == 1 ? "src" : "src1");
    const Source last = count == 1 ? first : Source(call, sources.begin()[1], "src2");
    const Source* inputs[] = {&first, &last};
    device::Plane planes[3];
    for (size_t i = 0; i < count; ++i) {
        inputs[i]->requireType(anyOf(CV_MAT_DEPTH(sourceTypes[i])),
                               anyOf(CV_MAT_CN(sourceTypes[i])));
        planes[i] = viewOf(**inputs[i]);
    }
    last.requireSizeOf(first);
    Target output(call, dst, first->size(), dstType);
    first.requireSameOrApart(output.device());
    last.requireSameOrApart(output.device());
    planes[count] = viewOf(output.device());
    call.check(launch(planes, first->size(), call.stream()));
    output.commit();
}

} // namespace cv::warpcv::detail
