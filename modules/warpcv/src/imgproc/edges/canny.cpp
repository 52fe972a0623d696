// SPDX-License-Identifier: Apache-2.0
// The front end of the Canny edge detector.
#include "arguments/element_images.hpp"
#include "arguments/settings.hpp"
#include "imgproc/edges/edges.hpp"
#include "imgproc/shapes/forest.hpp"
#include "opencv2/warpcv/features.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

class EdgeDetector : public Storable<CannyEdgeDetector, CannySettings> {
public:
    using Storable::Storable;

    void detect(InputArray image, OutputArray edges, Stream& stream) override
    {
        Call call(kCallName, handleOf(stream));
        if (settings_.aperture != -1 && !isAmong(settings_.aperture, anyOf(1, 3, 5, 7)))
            call.fail(Error::StsOutOfRange,
                      cv::format("apperture_size is %d; it must be -1, 1, 3, 5 or 7",
                                 settings_.aperture));
        const Source source(call, image, "image");
        source.requireType(anyOf(CV_8U), anyOf(1));
        trace(call, gradientsOf(*source), edges);
    }

    void detect(InputArray dx, InputArray dy, OutputArray edges, Stream& stream) override
    {
        Call call(kCallName, handleOf(stream));
        const Source across(call, dx, "dx");
        const Source down(call, dy, "dy");
        checkDerivatives(across, down);
        trace(call, gradientsOf(*across, *down), edges);
    }

    WARPCV_SETTING(LowThreshold, low)
    WARPCV_SETTING(HighThreshold, high)
    WARPCV_SETTING(AppertureSize, aperture)
    WARPCV_SETTING(L2Gradient, euclidean)

private:
    static constexpr const char* kCallName = "warpcv::CannyEdgeDetector::detect";

    void trace(Call& call, const device::GradientSource& source, OutputArray edges) const
    {
        requireFinite(call, settings_.low, "low_thresh");
        requireFinite(call, settings_.high, "high_thresh");
        const Size size(source.image.cols, source.image.rows);
        ScratchForest::checkSize(call, size);
        Target target(call, edges, size, CV_8UC1);
        queueCanny(call, source, settings_, device::Border::Replicate, target.device());
        target.commit();
    }
};

} // namespace

Ptr<CannyEdgeDetector> createCannyEdgeDetector(double low_thresh, double high_thresh,
                                               int apperture_size, bool L2gradient)
{
    return makePtr<EdgeDetector>(
        CannySettings{low_thresh, high_thresh, apperture_size, L2gradient});
}

} // namespace cv::warpcv
