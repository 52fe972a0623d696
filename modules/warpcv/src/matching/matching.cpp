// SPDX-License-Identifier: Apache-2.0
#include "algebra/convolution.hpp"
#include "arithm/usable_image.hpp"
#include "matching/kernels.hpp"
#include "opencv2/warpcv/features.hpp"
#include "reduce/reduction.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/overrides.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// By estimates in microseconds on an H100. They leave out the GPU at hand, so that every GPU
/// rounds the same way.
bool directIsFaster(const GpuMat& image, const GpuMat& templ, Size places)
{
    const bool ofBytes = image.depth() == CV_8U;
    const double rowBytes = static_cast<double>(templ.cols) * static_cast<double>(templ.elemSize());
    if (ofBytes && rowBytes * templ.rows > kMaxExactTemplateBytes)
        return false;
    constexpr int kAlwaysExactBytes = 2048;
    if (overrides().staged == true || (ofBytes && rowBytes * templ.rows <= kAlwaysExactBytes))
        return true;
    const int tileRows = kMatchStrips * matchRunFor(static_cast<int>(image.elemSize1()));
    const double tiles = static_cast<double>(divideUp(places.width, kMatchTileCols)) *
                         divideUp(places.height, tileRows);
    const double perCell = (tiles / 128 + 1.7) * (ofBytes ? 0.021 : 0.0095);
    const double megaElements = Size2d(image.size()).area() * image.channels() / 1e6;
    return std::ceil(rowBytes / 4) * templ.rows * perCell < 25 + 42 * megaElements;
}

class Matcher : public TemplateMatching {
public:
    Matcher(int srcType, int method, Size tile)
        : srcType_(srcType), measure_(static_cast<Measure>(method / 2)),
          normalised_(method % 2 != 0), tile_(tile)
    {
    }

    void match(InputArray image, InputArray templ, OutputArray result, Stream& stream) override
    {
        Call call("warpcv::TemplateMatching::match", handleOf(stream));
        const Source scene(call, image, "image");
        const Source pattern(call, templ, "templ");
        scene.requireCreatedType(srcType_);
        pattern.requireTypeOf(scene);
        Target target(call, result, placesOf(call, pattern->size(), scene->size()), CV_32FC1);
        scene.requireApartFrom(target.device());
        pattern.requireApartFrom(target.device());

        ScoreJob job{};
        job.images = {viewOf(*scene), viewOf(*pattern), viewOf(target.device()), scene->depth(),
                      scene->channels()};
        job.sums = job.images.result;
        job.sumStride = 1;
        job.measure = measure_;
        job.normalised = normalised_;
        // Taken from products, the differences of floats would cancel to noise near a match.
        job.sumsAreDifferences = scene->depth() == CV_32F && measure_ == Measure::SquaredDifference;
        if (job.sumsAreDifferences || directIsFaster(*scene, *pattern, target.device().size()))
            matchDirectly(call, pattern, job);
        else
            matchBySpectra(call, *scene, pattern, target.device(), job);
        target.commit();
    }

private:
    static bool sumsAreScores(const ScoreJob& job)
    {
        return !job.normalised && (job.sumsAreDifferences || job.measure == Measure::Correlation);
    }

    static void matchDirectly(Call& call, const Source& pattern, ScoreJob job)
    {
        job.wholeSums = pattern->depth() == CV_8U && !sumsAreScores(job);
        const DirectSum products = job.wholeSums ? DirectSum::WholeProducts : DirectSum::Products;
        call.check(launchDirectMatch(
            job.images, job.sumsAreDifferences ? DirectSum::SquaredDifferences : products,
            call.stream()));
        if (!sumsAreScores(job))
            score(call, pattern, job);
    }

    /// Correlates the rows as plain elements, which gives sums between the pixels too.
    void matchBySpectra(Call& call, const GpuMat& scene, const Source& pattern,
                        const GpuMat& result, ScoreJob job) const
    {
        job.sumStride = scene.channels();
        std::optional<ScratchImage> spread;
        GpuMat sums = result;
        if (job.sumStride > 1) {
            // Whole pixels, since the last is read as one.
            spread.emplace(call, Size(result.cols * job.sumStride, result.rows), CV_32FC1);
            sums = (*spread)->colRange(0, (result.cols - 1) * job.sumStride + 1);
        }
        queueConvolution(call, UsableImage::asFloats(call, scene)->reshape(1),
                         UsableImage::asFloats(call, *pattern)->reshape(1), sums, tile_, true);
        job.sums = viewOf(sums);
        if (!sumsAreScores(job))
            score(call, pattern, job);
        else if (spread)
            call.check(
                launchFirstChannel(job.sums, job.sumStride, job.images.result, call.stream()));
    }

    static void score(Call& call, const Source& pattern, ScoreJob job)
    {
        Reduction reduction(call, pattern, noArray());
        reduction.launch().channels = pattern->channels();
        const auto reduced = [&](Moment moment, int slot) {
            reduction.launch().report.values = {{reduction.resultRoom(slot), sizeof(double)},
                                                CV_64F};
            call.check(launchMoments(reduction.launch(), moment));
            return reduction.resultRoom(slot);
        };
        job.templateSums = reduced(Moment::Sum, 0);
        job.templateSquares = reduced(Moment::SquareSum, 1);
        call.check(launchScores(job, call.stream()));
    }

    int srcType_;
    Measure measure_;
    bool normalised_;
    Size tile_;
};

} // namespace

Ptr<TemplateMatching> createTemplateMatching(int srcType, int method, Size user_block_size)
{
    const Caller caller("warpcv::createTemplateMatching");
    requireTypeAmong(caller, srcType, anyOf(CV_8U, CV_32F), kUpToFourChannels, "srcType");
    if (method < TM_SQDIFF || method > TM_CCOEFF_NORMED)
        caller.fail(Error::StsBadFlag,
                    cv::format("method is %d; it must be one of TemplateMatchModes", method));
    return makePtr<Matcher>(srcType, method, checkedConvolutionTile(caller, user_block_size));
}

} // namespace cv::warpcv
