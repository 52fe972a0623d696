// SPDX-License-Identifier: Apache-2.0
// The front end of connected-component labelling.
#include "arguments/images.hpp"
#include "imgproc/shapes/forest.hpp"
#include "imgproc/shapes/shapes_launch.hpp"
#include "opencv2/warpcv/shapes.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

void label(InputArray image, OutputArray labels, int connectivity, int ltype, int ccltype,
           cudaStream_t stream)
{
    Call call("warpcv::connectedComponents", stream);
    if (connectivity != 4 && connectivity != 8)
        call.fail(Error::StsBadArg,
                  cv::format("connectivity is %d; it must be 4 or 8", connectivity));
    requireTypeAmong(call, ltype, anyOf(CV_32S), anyOf(1), "ltype");
    if (ccltype != cuda::CCL_DEFAULT && ccltype != cuda::CCL_BKE)
        call.fail(Error::StsBadFlag,
                  cv::format("ccltype is %d; it must be CCL_DEFAULT or CCL_BKE", ccltype));
    const Source source(call, image, "image");
    source.requireType(anyOf(CV_8U, CV_8S), anyOf(1));
    source.requireAtMost(INT_MAX);
    ScratchForest::checkSize(call, source->size());
    Target target(call, labels, source->size(), CV_32SC1);
    const ScratchForest scratch(call, source->size(), 1);
    call.check(launchComponents(
        {viewOf(*source), viewOf(target.device()), scratch.forest(connectivity == 8)}, stream));
    target.commit();
}

} // namespace

void connectedComponents(InputArray image, OutputArray labels, int connectivity, int ltype)
{
    label(image, labels, connectivity, ltype, cuda::CCL_DEFAULT, nullptr);
}

void connectedComponents(InputArray image, OutputArray labels, int connectivity, int ltype,
                         ConnectedComponentsAlgorithmsTypes ccltype)
{
    label(image, labels, connectivity, ltype, ccltype, nullptr);
}

void connectedComponents(InputArray image, OutputArray labels, int connectivity, int ltype,
                         Stream& stream)
{
    label(image, labels, connectivity, ltype, cuda::CCL_DEFAULT, handleOf(stream));
}

} // namespace cv::warpcv
