// SPDX-License-Identifier: Apache-2.0
// The front ends of the Hough line and segment detectors.
#include "arguments/element_images.hpp"
#include "arguments/settings.hpp"
#include "arguments/transfer_images.hpp"
#include "imgproc/hough/voters.hpp"
#include "opencv2/warpcv/hough.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// The votes of an image's pixels for the lines through them.
class LineVotes : public Votes {
public:
    LineVotes(const Call& call, const GpuMat& image, float rho, float theta)
        : Votes(call, cellsFor(call, image.size(), rho, theta), "rho and theta"), space_{
                                                                                      viewOf(image),
                                                                                      **this, rho,
                                                                                      theta}
    {
        call.check(launchLineVotes(space_, *PointList(call, image), call.stream()));
    }

    const LineSpace& space() const { return space_; }

private:
    static Size2d cellsFor(const Caller& caller, Size image, float rho, float theta)
    {
        requirePositive(caller, rho, "rho");
        requirePositive(caller, theta, "theta");
        return {std::rint(static_cast<float>(2 * (image.width + image.height) + 1) / rho),
                std::rint(CV_PI / theta)};
    }

    LineSpace space_;
};

struct LineSettings {
    static constexpr const char* kName = "HoughLinesDetector_CUDA";

    float rho, theta;
    int threshold;
    bool doSort;
    int maxLines;

    template <class Visit>
    void forEach(Visit visit)
    {
        visit("rho", rho);
        visit("theta", theta);
        visit("threshold", threshold);
        visit("doSort", doSort);
        visit("maxLines", maxLines);
    }
};

class LineDetector : public Storable<HoughLinesDetector, LineSettings> {
public:
    using Storable::Storable;

    void detect(InputArray src, OutputArray lines, Stream& stream) override
    {
        Call call("warpcv::HoughLinesDetector::detect", handleOf(stream));
        requirePositive(call, settings_.maxLines, "maxLines");
        const Source source = houghSource(call, src, "src");
        const LineVotes votes(call, *source, settings_.rho, settings_.theta);
        const Ranking ranking(call, votes.peaks(PeakRule::Cross, settings_.threshold),
                              settings_.maxLines);
        if (ranking.size() == 0)
            return deliver(call, Mat(), lines);
        Target target(call, lines, {ranking.size(), 2}, CV_32FC2);
        call.check(launchReportLines({votes.space(), ranking.onDevice(), viewOf(target.device())},
                                     call.stream()));
        target.commit();
    }

    void downloadResults(InputArray d_lines, OutputArray h_lines, OutputArray h_votes,
                         Stream& stream) override
    {
        Call call("warpcv::HoughLinesDetector::downloadResults", handleOf(stream));
        Mat both;
        Mat lines;
        Mat votes;
        if (!d_lines.empty()) {
            const Source source(call, d_lines, "d_lines");
            source.requireType(anyOf(CV_32F), anyOf(2));
            requireWithin(call, source->rows, 2, 2, "the number of rows in d_lines");
            both = fetch(call, *source);
            lines = both.row(0);
            votes = Mat(1, both.cols, CV_32SC1, both.ptr(1));
        }
        deliverPair(call, lines, h_lines, votes, h_votes);
    }

    WARPCV_SETTING(Rho, rho)
    WARPCV_SETTING(Theta, theta)
    WARPCV_SETTING(Threshold, threshold)
    WARPCV_SETTING(DoSort, doSort)
    WARPCV_SETTING(MaxLines, maxLines)
};

struct SegmentSettings {
    static constexpr const char* kName = "PHoughLinesDetector_CUDA";

    float rho, theta;
    int minLineLength, maxLineGap, maxLines, threshold;

    template <class Visit>
    void forEach(Visit visit)
    {
        visit("rho", rho);
        visit("theta", theta);
        visit("minLineLength", minLineLength);
        visit("maxLineGap", maxLineGap);
        visit("maxLines", maxLines);
        visit("threshold", threshold);
    }
};

class SegmentDetector : public Storable<HoughSegmentDetector, SegmentSettings> {
public:
    using Storable::Storable;

    void detect(InputArray src, OutputArray lines, Stream& stream) override
    {
        Call call("warpcv::HoughSegmentDetector::detect", handleOf(stream));
        requirePositive(call, settings_.maxLines, "maxLines");
        const Source source = houghSource(call, src, "src");
        const LineVotes votes(call, *source, settings_.rho, settings_.theta);
        const Size cells = votes.cells()->size();
        // Strict peaks are never adjacent, so each 2x2 group of cells has at most one.
        const ScratchList peaks(call, divUp(cells.width, 2) * divUp(cells.height, 2),
                                sizeof(device::Key));
        const int minVotes =
            settings_.threshold > 0 ? settings_.threshold : settings_.minLineLength;
        call.check(launchFindPeaks(votes.peaks(PeakRule::Strict, std::max(minVotes, 1) - 1), *peaks,
                                   call.stream()));
        const SegmentSearch search{votes.space(), *peaks, settings_.minLineLength,
                                   std::max(settings_.maxLineGap, 0)};
        Ranking ranking(call, source->size().area() / 8, settings_.maxLines,
                        [&](const device::List& found) {
                            return launchFindSegments(search, found, call.stream());
                        });
        std::vector<Vec4i> ends;
        for (int i = 0; i < ranking.size(); ++i) {
            const auto [x, y, dx, dy] = Segment::of(ranking[i], source->cols);
            ends.emplace_back(x, y, x + dx, y + dy);
        }
        deliver(call, rowOf(ends), lines);
    }

    WARPCV_SETTING(Rho, rho)
    WARPCV_SETTING(Theta, theta)
    WARPCV_SETTING(MinLineLength, minLineLength)
    WARPCV_SETTING(MaxLineGap, maxLineGap)
    WARPCV_SETTING(MaxLines, maxLines)
    WARPCV_SETTING(Threshold, threshold)
};

} // namespace

Ptr<HoughLinesDetector> createHoughLinesDetector(float rho, float theta, int threshold, bool doSort,
                                                 int maxLines)
{
    return makePtr<LineDetector>(LineSettings{rho, theta, threshold, doSort, maxLines});
}

Ptr<HoughSegmentDetector> createHoughSegmentDetector(float rho, float theta, int minLineLength,
                                                     int maxLineGap, int maxLines, int threshold)
{
    return makePtr<SegmentDetector>(
        SegmentSettings{rho, theta, minLineLength, maxLineGap, maxLines, threshold});
}

} // namespace cv::warpcv
