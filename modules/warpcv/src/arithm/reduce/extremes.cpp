// SPDX-License-Identifier: Apache-2.0
// The front ends of minMax, minMaxLoc and their asynchronous forms.
#include "opencv2/warpcv/reduce.hpp"

#include "arguments/reduction.hpp"
#include "arithm/reduce/reductions_launch.hpp"

#include <climits>

namespace cv::warpcv {
namespace {

using namespace detail;

template <class T>
void give(T* pointer, const T& value)
{
    if (pointer != nullptr)
        *pointer = value;
}

Source oneChannel(Call& call, InputArray src)
{
    Source source(call, src);
    source.requireType(kEveryDepth, anyOf(1));
    return source;
}

Point placeOf(double index, int cols)
{
    const auto whole = static_cast<int64_t>(index);
    return whole < 0 ? Point(-1, -1)
                     : Point(static_cast<int>(whole % cols), static_cast<int>(whole / cols));
}

} // namespace

void minMax(InputArray src, double* minVal, double* maxVal, InputArray mask)
{
    Call call("warpcv::minMax", nullptr, Recordable::Yes);
    const auto range = Reduction(call, Source(call, src), mask).compute(2, launchRange);
    give(minVal, range[0]);
    give(maxVal, range[1]);
}

void findMinMax(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::findMinMax", handleOf(stream), Recordable::Yes);
    Reduction reduction(call, Source(call, src), mask);
    reduction.into(dst, {2, 1}, extremeDepth(reduction.image()->depth()), launchRange);
}

void minMaxLoc(InputArray src, double* minVal, double* maxVal, Point* minLoc, Point* maxLoc,
               InputArray mask)
{
    Call call("warpcv::minMaxLoc", nullptr, Recordable::Yes);
    Reduction reduction(call, oneChannel(call, src), mask);
    reduction.launch().report.locations = {
        {reduction.resultMemory() + 2 * sizeof(double), sizeof(double)}, CV_64F};
    const auto found = reduction.compute(4, launchRange);
    give(minVal, found[0]);
    give(maxVal, found[1]);
    give(minLoc, placeOf(found[2], reduction.image()->cols));
    give(maxLoc, placeOf(found[3], reduction.image()->cols));
}

void findMinMaxLoc(InputArray src, OutputArray minMaxVals, OutputArray loc, InputArray mask,
                   Stream& stream)
{
    Call call("warpcv::findMinMaxLoc", handleOf(stream), Recordable::Yes);
    Reduction reduction(call, oneChannel(call, src), mask);
    const GpuMat& image = *reduction.image();
    if (int64_t{image.cols} * image.rows > INT_MAX)
        call.fail(Error::StsOutOfRange,
                  cv::format("src is %dx%d, which overflows a 32S location; use minMaxLoc",
                             image.cols, image.rows));
    checkImageTarget(call, loc, {1, 2}, CV_32S, Misfit::DetachView);
    SmallTarget values(reduction, minMaxVals, {1, 2}, extremeDepth(image.depth()), 0);
    SmallTarget locations(reduction, loc, {1, 2}, CV_32S, 1);
    values.requireApartFrom(locations);
    reduction.launch().report.values = values.elements();
    reduction.launch().report.locations = locations.elements();
    call.check(launchRange(reduction.launch()));
    values.commit();
    locations.commit();
}

} // namespace cv::warpcv
