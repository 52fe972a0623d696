// SPDX-License-Identifier: Apache-2.0
#include "imgproc/smoothing/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

Row shifting(const char* name, Operation::Run run, Operation::Reference reference)
{
    return Row(name, {CV_8UC4}, std::move(run), std::move(reference))
        .withOneKernel()
        .refusing({CV_8UC3, CV_32FC4});
}

const TermCriteria kCriteria(TermCriteria::MAX_ITER, 5, 0);

/// The output stacks meanShiftProc's colours above its positions.
Row placesToo()
{
    return shifting(
        "meanShiftProc",
        [](const GpuMat& src, const GpuMat& dst, cuda::Stream& stream) {
            const GpuMat above = part(dst, 0);
            warpcv::meanShiftProc(src, GpuMat(above.size(), CV_8UC4, above.data, above.step),
                                  part(dst, 1), 2, 150, kCriteria, stream);
        },
        [](const Mat& src) {
            const auto [colours, places] = referenceMeanShift(src, 2, 150);
            return stacked({Mat(src.size(), CV_16SC2, colours.data), places});
        });
}

/// The reference for a segmentation in which the whole image merges into one segment.
Mat meanColourOf(const Mat& src)
{
    Scalar colour = sum(src);
    for (double& channel : colour.val)
        channel = std::floor(channel / static_cast<double>(src.total()));
    colour[3] = 255;
    return {src.size(), src.type(), colour};
}

} // namespace

std::vector<Operation> smoothingOperations()
{
    return {
        Row("bilateralFilter", {CV_8UC3, CV_8UC1, CV_32FC4, CV_16SC2},
            RUN(bilateralFilter, src, dst, 5, 90, 2, BORDER_REFLECT),
            REFERENCE(referenceBilateral(src, 2, 90, 2, BORDER_REFLECT)))
            .approximate()
            .refusing({CV_64FC1, CV_8UC(5)})
            .set(&Operation::kernelChoices,
                 std::vector<KernelChoice::Overrides>{{}, {0, false}, {0, true, true}}),
        shifting("meanShiftFiltering", RUN(meanShiftFiltering, src, dst, 2, 150, kCriteria),
                 REFERENCE(referenceMeanShift(src, 2, 150).colours)),
        placesToo(),
        shifting("meanShiftSegmentation",
                 RUN(meanShiftSegmentation, src, dst, 1, 20, INT_MAX, kCriteria), meanColourOf)
            .set(&Operation::waits, true),
    };
}

} // namespace support
