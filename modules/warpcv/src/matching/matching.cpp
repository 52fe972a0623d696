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
bool directIsFaster(const GpuMat& image, const GpuMat& templ, Size places, Measure measure,
                    bool normalised)
{
    const bool ofBytes = image.depth() == CV_8U;
    const double rowBytes = static_cast<double>(templ.cols) * static_cast<double>(templ.elemSize());
    if (ofBytes && rowBytes * templ.rows > kMaxExactTemplateBytes)
        return false;
    constexpr int kAlwaysExactBytes = 2048;
    if (ofBytes && rowBytes * templ.rows <= kAlwaysExactBytes)
        return true;
    if (const std::optional<bool> staged = overrides().staged)
        return *staged;
    const int tileRows = kMatchStrips * matchRunFor(static_cast<int>(image.elemSize1()));
    const double tiles = static_cast<double>(divideUp(places.width, kMatchTileCols)) *
                         divideUp(places.height, tileRows);
    const bool subtracts = !ofBytes && measure == Measure::Coefficient;
    const bool inDouble = subtracts || (!ofBytes && normalised);
    const double perCell = (tiles / 128 + 1.7) * (ofBytes || subtracts ? 0.021 : 0.0095);
    const double megaElements = Size2d(image.size()).area() * image.channels() / 1e6;
    return std::ceil(rowBytes / 4) * templ.rows * perCell <
           25 + (inDouble ? 84 : 42) * megaElements;
}

/// The sums over the template that scores need, on the device.
class TemplateMoments {
public:
    TemplateMoments(Call& call, const Source& pattern) : reduction_(call, pattern, noArray())
    {
        reduction_.launch().channels = pattern->channels();
        for (const auto& [moment, slot] : {std::pair{Moment::Sum, 0}, {Moment::SquareSum, 1}}) {
            reduction_.launch().report.values = {{reduction_.resultRoom(slot), sizeof(double)},
                                                 CV_64F};
            call.check(launchMoments(reduction_.launch(), moment));
        }
    }

    const uint8_t* sums() { return reduction_.resultRoom(0); }
    const uint8_t* squares() { return reduction_.resultRoom(1); }

private:
    Reduction reduction_;
};

/// A copy of an image by launchCentring.
class CentredImage : public ScratchImage {
public:
    CentredImage(const Call& call, const GpuMat& image, int depth, const uint8_t* channelSums)
        : ScratchImage(call, image.size(), CV_MAKETYPE(depth, image.channels()))
    {
        call.check(launchCentring(pixelLaunch(call, image, **this), depth, channelSums));
    }
};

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
        Source scene(call, image, "image");
        Source pattern(call, templ, "templ");
        scene.requireCreatedType(srcType_);
        pattern.requireTypeOf(scene);
        Target target(call, result, placesOf(call, pattern->size(), scene->size()), CV_32FC1);
        scene.keepApartFrom(target.device());
        pattern.keepApartFrom(target.device());

        ScoreJob job{};
        job.images = {viewOf(*scene), viewOf(*pattern), viewOf(target.device()), scene->depth(),
                      scene->channels()};
        job.sums = job.images.result;
        job.sumStride = 1;
        job.measure = measure_;
        job.normalised = normalised_;
        const bool ofFloats = scene->depth() == CV_32F;
        // Taken from products, the differences of floats would cancel to noise near a match.
        const bool ofDifferences = ofFloats && measure_ == Measure::SquaredDifference;
        job.terms = ofDifferences ? Terms::SquaredDifferences : Terms::Products;
        std::optional<TemplateMoments> moments;
        if (normalised_ || !(ofDifferences || measure_ == Measure::Correlation)) {
            job.templateSums = moments.emplace(call, pattern).sums();
            job.templateSquares = moments->squares();
        }
        if (ofDifferences ||
            directIsFaster(*scene, *pattern, target.device().size(), measure_, normalised_))
            matchDirectly(call, *pattern, job);
        else
            matchBySpectra(call, *scene, *pattern, target.device(), job);
        target.commit();
    }

private:
    static bool sumsAreScores(const ScoreJob& job) { return job.templateSums == nullptr; }

    static void matchDirectly(const Call& call, const GpuMat& pattern, ScoreJob job)
    {
        MatchImages images = job.images;
        std::optional<CentredImage> centred;
        if (pattern.depth() == CV_8U && !sumsAreScores(job)) {
            job.terms = Terms::WholeProducts;
        } else if (job.measure == Measure::Coefficient) {
            job.terms = Terms::CentredProducts;
            images.templ = viewOf(*centred.emplace(call, pattern, CV_32F, job.templateSums));
        }
        call.check(launchDirectMatch(images, job.terms, call.stream()));
        if (!sumsAreScores(job))
            call.check(launchScores(job, call.stream()));
    }

    /// Correlates the rows as plain elements, which gives sums between the pixels too.
    void matchBySpectra(const Call& call, const GpuMat& scene, const GpuMat& pattern,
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
        job.sums = viewOf(sums);
        const auto correlate = [&](const GpuMat& image, const GpuMat& templ) {
            queueConvolution(call, image.reshape(1), templ.reshape(1), sums, tile_, true);
        };
        if (sumsAreScores(job)) {
            correlate(*UsableImage::asFloats(call, scene), *UsableImage::asFloats(call, pattern));
            if (spread)
                call.check(
                    launchFirstChannel(job.sums, job.sumStride, job.images.result, call.stream()));
            return;
        }
        // A transform's error is a share of the whole image's values, and a score is relative to
        // one window's. Floats can tell a single level of 8U from that error, but only doubles can
        // tell the last bit of a float.
        const int depth = scene.depth() == CV_8U ? CV_32F : CV_64F;
        correlate(*CentredImage(call, scene, depth, nullptr),
                  *CentredImage(call, pattern, depth, job.templateSums));
        job.terms = Terms::CentredProducts;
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
