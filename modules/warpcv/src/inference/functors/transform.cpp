// SPDX-License-Identifier: Apache-2.0
#include "inference/functors/transform.hpp"

#include "arguments/images.hpp"

namespace cv::warpcv::detail {

void runTransform(std::initializer_list<_InputArray> sources, const int* sourceTypes,
                  OutputArray dst, int dstType, const cuda::Stream& stream,
                  const TransformLauncher& launch)
{
    Call call("warpcv::transform", handleOf(stream));
    const size_t count = sources.size() == 1 ? 1 : 2;
    std::vector<Source> inputs;
    for (size_t i = 0; i < count; ++i) {
        const char* name = i == 0 ? "src1" : "src2";
        const Source& input =
            inputs.emplace_back(call, sources.begin()[i], count == 1 ? "src" : name);
        input.requireType(anyOf(CV_MAT_DEPTH(sourceTypes[i])), anyOf(CV_MAT_CN(sourceTypes[i])));
        input.requireSizeOf(inputs[0]);
    }
    Target output(call, dst, inputs[0]->size(), dstType);
    device::Plane planes[3];
    for (size_t i = 0; i < count; ++i) {
        inputs[i].keepSameOrApart(output.device());
        planes[i] = viewOf(*inputs[i]);
    }
    planes[count] = viewOf(output.device());
    call.check(launch(planes, inputs[0]->size(), call.stream()));
    output.commit();
}

} // namespace cv::warpcv::detail
