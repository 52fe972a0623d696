// SPDX-License-Identifier: Apache-2.0
#include "arguments/element_images.hpp"
#include "arguments/scratch_images.hpp"
#include "opencv2/warpcv/disparity.hpp"
#include "opencv2/warpcv/setting_macros.hpp"
#include "stereo/maps/maps_launch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr Choices kDisparityDepths = anyOf(CV_8U, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F);

class BilateralOnDisparities final : public DisparityBilateralFilter {
public:
    BilateralOnDisparities(int range, int radius, int iterations)
        : range_(range), radius_(radius), iterations_(iterations)
    {
    }

    WARPCV_STORED_SETTING(int, NumDisparities, range_)
    WARPCV_STORED_SETTING(int, Radius, radius_)
    WARPCV_STORED_SETTING(int, NumIters, iterations_)
    WARPCV_STORED_SETTING(double, EdgeThreshold, edgeShare_)
    WARPCV_STORED_SETTING(double, MaxDiscThreshold, mostShare_)
    WARPCV_STORED_SETTING(double, SigmaRange, sigma_)

    void apply(InputArray disparity, InputArray image, OutputArray dst, Stream& stream) override
    {
        Call call("warpcv::DisparityBilateralFilter::apply", handleOf(stream));
        checkSettings(call);
        const Source map(call, disparity, "disparity");
        map.requireType(anyOf(CV_8U, CV_16S), anyOf(1));
        Source guide(call, image, "image");
        guide.requireType(anyOf(CV_8U), anyOf(1, 3, 4));
        guide.requireSizeOf(map);
        Target target(call, dst, map->size(), map->type());
        guide.keepApartFrom(target.device());

        // A window holds pixels of both colours, so no pass may write the map that it reads.
        const ScratchImage between(call, map->size(), map->type());
        EdgeFilterJob job{elementsOf(*map),
                          map->cols,
                          map->rows,
                          {},
                          viewOf(*guide),
                          guide->channels(),
                          0,
                          radius_,
                          std::max(stepOf(edgeShare_), 1),
                          stepOf(mostShare_),
                          static_cast<float>(-M_LOG2E / 2 / sigma_ / sigma_),
                          static_cast<float>(-M_LOG2E / (radius_ + 1))};
        for (int pass = 0; pass < 2 * iterations_; ++pass) {
            const GpuMat& result = pass % 2 == 0 ? *between : target.device();
            job.colour = pass % 2;
            job.result = viewOf(result);
            call.check(launchEdgeFilter(job, call.stream()));
            job.source = elementsOf(result);
        }
        target.commit();
    }

private:
    void checkSettings(const Caller& caller) const
    {
        requireWithin(caller, range_, 1, INT_MAX, "ndisp");
        requireWithin(caller, radius_, 1, 127, "radius");
        requireWithin(caller, iterations_, 1, 10000, "iters");
        requireWithin(caller, edgeShare_, 0, FLT_MAX, "edge_threshold");
        requireWithin(caller, mostShare_, 0, FLT_MAX, "max_disc_threshold");
        requireWithin(caller, sigma_, 1e-9, FLT_MAX, "sigma_range");
    }

    /// No two disparities differ by more than 65535.
    int stepOf(float share) const
    {
        return static_cast<int>(std::min(static_cast<float>(range_) * share + 0.5, 65536.0));
    }

    int range_, radius_, iterations_;
    float edgeShare_ = 0.1F;
    float mostShare_ = 0.2F;
    float sigma_ = 10;
};

} // namespace

Ptr<DisparityBilateralFilter> createDisparityBilateralFilter(int ndisp, int radius, int iters)
{
    return makePtr<BilateralOnDisparities>(ndisp, radius, iters);
}

void reprojectImageTo3D(InputArray disp, OutputArray xyzw, InputArray Q, int dst_cn, Stream& stream)
{
    Call call("warpcv::reprojectImageTo3D", handleOf(stream));
    Source map(call, disp, "disp");
    map.requireType(kDisparityDepths, anyOf(1));
    requireWithin(call, dst_cn, 3, 4, "dst_cn");
    if (Q.isGpuMat() || Q.size() != Size(4, 4) || Q.channels() != 1)
        call.fail(Error::StsBadArg, "Q must be a host array with 4 rows, 4 columns and 1 channel");
    ReprojectionJob job{};
    const Mat matrix(4, 4, CV_32F, job.q);
    Q.getMat().convertTo(matrix, CV_32F);
    if (!checkRange(matrix))
        call.fail(Error::StsBadArg, "Q must be finite");
    Target target(call, xyzw, map->size(), CV_32FC(dst_cn));
    map.keepApartFrom(target.device());
    job.disparity = elementsOf(*map);
    job.cols = map->cols;
    job.rows = map->rows;
    job.points = viewOf(target.device());
    job.channels = dst_cn;
    call.check(launchReprojection(job, call.stream()));
    target.commit();
}

void drawColorDisp(InputArray src_disp, OutputArray dst_disp, int ndisp, Stream& stream)
{
    Call call("warpcv::drawColorDisp", handleOf(stream));
    Source map(call, src_disp, "src_disp");
    map.requireType(kDisparityDepths, anyOf(1));
    requireWithin(call, ndisp, 1, kMostColouredDisparities, "ndisp");
    Target target(call, dst_disp, map->size(), CV_8UC4);
    map.keepApartFrom(target.device());
    call.check(launchColouring(
        {elementsOf(*map), map->cols, map->rows, viewOf(target.device()), ndisp}, call.stream()));
    target.commit();
}

} // namespace cv::warpcv
