// SPDX-License-Identifier: Apache-2.0
// The front end of template matching. It chooses between direct correlation and an FFT.
#include "arguments/reduction.hpp"
#include "arithm/steps.hpp"
#include "imgproc/matching/matching_launch.hpp"
#include "imgproc/tuning.hpp"
#include "opencv2/warpcv/features.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/overrides.hpp"

#include <cfloat>

namespace cv::warpcv {
namespace {

using namespace detail;

bool directIsFaster(const GpuMat& image, const GpuMat& templ, Size resultSize, Measure measure,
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
    const double tiles = static_cast<double>(divideUp(resultSize.width, kMatchTileCols)) *
                         divideUp(resultSize.height, tileRows);
    const bool subtracts = !ofBytes && measure == Measure::Coefficient;
    const bool inDouble = subtracts || (!ofBytes && normalised);
    return tuning::directMatchMicroseconds(std::ceil(rowBytes / 4) * templ.rows, tiles,
                                           !ofBytes && !subtracts) <
           tuning::fftMatchMicroseconds(Size2d(image.size()).area() * image.channels(), inDouble);
}

/// The sums over the template that scores need, on the device.
class TemplateMoments {
public:
    /// Queues the sums, and stores their addresses in `job`.
    TemplateMoments(Call& call, const Source& pattern, ScoreJob& job)
        : reduction_(call, pattern, noArray())
    {
        reduction_.launch().channels = pattern->channels();
        queueSums(reduction_, reduction_.resultMemory(0));
        queueSquareSums(reduction_, reduction_.resultMemory(1));
        job.templateSums = reduction_.resultMemory(0);
        job.templateSquares = reduction_.resultMemory(1);
    }

private:
    Reduction reduction_;
};

/// A copy of an image, made by launchCentring.
class CentredImage : public ScratchImage {
public:
    CentredImage(const Call& call, const GpuMat& image, int depth, Centring centring)
        : ScratchImage(call, image.size(), CV_MAKETYPE(depth, image.channels()))
    {
        call.check(launchCentring(pixelLaunch(call, image, **this), depth, centring));
    }
};

/// A float image prepared for an FFT. The FFT's rounding error is relative to the whole image's
/// values, while a score is relative to one window's. Outliers are therefore zeroed, and the sum of
/// squares of the rest is taken to estimate the error.
class ImageWithoutOutliers {
public:
    /// Sets `job.limits`.
    ImageWithoutOutliers(Call& call, const GpuMat& image, int depth, ScoreJob& job)
        : numbers_(call, 2 * sizeof(double))
    {
        const bool inDouble = depth == CV_64F;
        uint8_t* limit = numbers_.data();
        uint8_t* squares = limit + sizeof(double);
        call.check(
            launchOutlierLimit(job.images, inDouble ? 0x1p20F : 0x1p12F, limit, call.stream()));
        const Source kept(call, *image_.emplace(call, image, depth, Centring{nullptr, limit}));
        Reduction reduction(call, kept, noArray());
        queueSquareSums(reduction, squares);

        // The error is a few epsilons, and a window's values must be a thousand times larger.
        const double minRatio = 4000 * (inDouble ? DBL_EPSILON : FLT_EPSILON);
        const double areaShare = Size2d(job.images.templ.cols, job.images.templ.rows).area() /
                                 Size2d(image.size()).area();
        job.limits = {limit, squares, minRatio * minRatio * areaShare};
    }

    const GpuMat& operator*() const { return **image_; }

private:
    Scratch numbers_;
    std::optional<CentredImage> image_;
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
        // As in cv::cuda, the object serves for any number of channels.
        scene.requireType(anyOf(CV_MAT_DEPTH(srcType_)), kUpToFourChannels);
        pattern.requireTypeOf(scene);
        Target target(call, result, templatePositions(call, pattern->size(), scene->size()),
                      CV_32FC1);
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
        // Computed from products, squared differences of floats would cancel to noise near a match.
        const bool ofDifferences = ofFloats && measure_ == Measure::SquaredDifference;
        job.terms = ofDifferences ? Terms::SquaredDifferences : Terms::Products;
        if (ofDifferences ||
            directIsFaster(*scene, *pattern, target.device().size(), measure_, normalised_))
            matchDirectly(call, pattern, job);
        else
            matchByFft(call, *scene, pattern, target.device(), job);
        target.commit();
    }

private:
    bool isPlainCorrelation() const { return measure_ == Measure::Correlation && !normalised_; }

    static void score(const Call& call, const ScoreJob& job)
    {
        call.check(launchScores(job, call.stream()));
        if (job.images.depth == CV_32F)
            call.check(launchRescoring(job, call.stream()));
    }

    void matchDirectly(Call& call, const Source& pattern, ScoreJob job) const
    {
        MatchImages images = job.images;
        if (isPlainCorrelation() || (job.terms == Terms::SquaredDifferences && !normalised_)) {
            call.check(launchDirectMatch(images, job.terms, call.stream()));
            return;
        }
        const TemplateMoments moments(call, pattern, job);
        std::optional<CentredImage> centred;
        if (pattern->depth() == CV_8U) {
            job.terms = Terms::IntegerProducts;
        } else if (measure_ == Measure::Coefficient) {
            job.terms = Terms::CentredProducts;
            images.templ = viewOf(
                *centred.emplace(call, *pattern, CV_32F, Centring{job.templateSums, nullptr}));
        }
        call.check(launchDirectMatch(images, job.terms, call.stream()));
        score(call, job);
    }

    /// Correlates the images as if they had one channel. That also gives sums at offsets between
    /// whole pixels, which `sumStride` skips.
    void matchByFft(Call& call, const GpuMat& scene, const Source& pattern, const GpuMat& result,
                    ScoreJob job) const
    {
        job.sumStride = scene.channels();
        std::optional<ScratchImage> spread;
        GpuMat sums = result;
        if (job.sumStride > 1) {
            // Rows are allocated in whole pixels, since the last sum is read as part of a pixel.
            spread.emplace(call, Size(result.cols * job.sumStride, result.rows), CV_32FC1);
            sums = (*spread)->colRange(0, (result.cols - 1) * job.sumStride + 1);
        }
        job.sums = viewOf(sums);
        const auto correlate = [&](const GpuMat& image, const GpuMat& templ) {
            queueConvolution(call, image.reshape(1), templ.reshape(1), sums, tile_, true);
        };
        const bool ofBytes = scene.depth() == CV_8U;
        if (ofBytes && isPlainCorrelation()) {
            correlate(*UsableImage::asFloats(call, scene), *UsableImage::asFloats(call, *pattern));
            if (spread)
                call.check(
                    launchFirstChannel(job.sums, job.sumStride, job.images.result, call.stream()));
            return;
        }
        // A float FFT can resolve one level of 8U above its rounding errors, but only a double FFT
        // can resolve the last bit of a float.
        const int depth = ofBytes || isPlainCorrelation() ? CV_32F : CV_64F;
        std::optional<CentredImage> fromBytes;
        std::optional<ImageWithoutOutliers> fromFloats;
        const GpuMat& image = ofBytes ? *fromBytes.emplace(call, scene, depth, Centring{})
                                      : *fromFloats.emplace(call, scene, depth, job);
        const TemplateMoments moments(call, pattern, job);
        correlate(image, *CentredImage(call, *pattern, depth, {job.templateSums, nullptr}));
        job.terms = Terms::CentredProducts;
        score(call, job);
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
