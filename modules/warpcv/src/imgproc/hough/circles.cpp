// SPDX-License-Identifier: Apache-2.0
// The front end of the Hough circle detector. It finds the centres first, and then their radii.
#include "arguments/element_images.hpp"
#include "arguments/settings.hpp"
#include "arguments/transfer_images.hpp"
#include "imgproc/hough/voters.hpp"
#include "opencv2/warpcv/hough.hpp"
#include "ranking/spacing.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

static_assert(kMaxSharedBins <= 1 << RadiusSearch::kRadiusBits);

struct CircleSettings {
    static constexpr const char* kName = "HoughCirclesDetector_CUDA";

    float dp, minDist;
    int cannyThreshold, votesThreshold, minRadius, maxRadius, maxCircles;

    template <class Visit>
    void forEach(Visit visit)
    {
        visit("dp", dp);
        visit("minDist", minDist);
        visit("cannyThreshold", cannyThreshold);
        visit("votesThreshold", votesThreshold);
        visit("minRadius", minRadius);
        visit("maxRadius", maxRadius);
        visit("maxCircles", maxCircles);
    }
};

class CircleDetector : public Storable<HoughCirclesDetector, CircleSettings> {
public:
    using Storable::Storable;

    void detect(InputArray src, OutputArray circles, Stream& stream) override
    {
        Call call("warpcv::HoughCirclesDetector::detect", handleOf(stream));
        checkSettings(call);
        const Source source = houghSource(call, src, "src");
        // No edge is further than this from a centre. Clamping the radii to it also keeps a vote's
        // position from overflowing.
        const int beyondAll = cvCeil(std::hypot(source->cols, source->rows)) + 1;
        const int minRadius = std::min(settings_.minRadius, beyondAll);
        const int maxRadius = std::min(settings_.maxRadius, beyondAll);
        requireWithin(call, maxRadius - minRadius, 0, kMaxSharedBins - 1,
                      "maxRadius less minRadius");

        const float cellsPerPixel = 1 / settings_.dp;
        // This limit lets a fixed-point position, and any move from it, fit in an int.
        constexpr int kMaxDiagonal = 1 << 19;
        requireWithin(call, static_cast<double>(beyondAll) * cellsPerPixel, 0, kMaxDiagonal,
                      "the image's diagonal over dp");
        const Votes votes(call,
                          {std::ceil(static_cast<float>(source->cols) * cellsPerPixel),
                           std::ceil(static_cast<float>(source->rows) * cellsPerPixel)},
                          "dp");
        const Edges edges(call, *source, std::max(settings_.cannyThreshold / 2, 1),
                          settings_.cannyThreshold);
        const CircleSpace space{*edges, *votes, cellsPerPixel, minRadius, maxRadius};
        call.check(launchCentreVotes(space, call.stream()));
        std::vector<Point2f> centres = findCentres(call, votes);
        std::vector<Vec3f> found;
        if (!centres.empty())
            found = findRadii(call, space, rowOf(centres));
        deliver(call, rowOf(found), circles);
    }

    WARPCV_SETTING(Dp, dp)
    WARPCV_SETTING(MinDist, minDist)
    WARPCV_SETTING(CannyThreshold, cannyThreshold)
    WARPCV_SETTING(VotesThreshold, votesThreshold)
    WARPCV_SETTING(MinRadius, minRadius)
    WARPCV_SETTING(MaxRadius, maxRadius)
    WARPCV_SETTING(MaxCircles, maxCircles)

private:
    void checkSettings(const Caller& caller) const
    {
        checkCellSide(caller, settings_.dp);
        requireFinite(caller, settings_.minDist, "minDist");
        requirePositive(caller, settings_.cannyThreshold, "cannyThreshold");
        requirePositive(caller, settings_.votesThreshold, "votesThreshold");
        requirePositive(caller, settings_.minRadius, "minRadius");
        requireWithin(caller, settings_.maxRadius, settings_.minRadius, INT_MAX, "maxRadius");
        requirePositive(caller, settings_.maxCircles, "maxCircles");
    }

    std::vector<Point2f> findCentres(const Call& call, const Votes& votes) const
    {
        const Size cells = votes.cells()->size();
        Ranking ranking(call, votes.peaks(PeakRule::Cross, settings_.votesThreshold),
                        Ranking::kAll);
        Spacing spacing(settings_.minDist, cells, ranking.size());
        std::vector<Point2f> centres;
        for (int i = 0; i < ranking.size(); ++i) {
            const Peak peak(ranking[i], cells.width);
            const Point2f cell = Point(peak.x, peak.y);
            if (settings_.minDist <= 1 || spacing.admit(cell))
                centres.push_back((cell + Point2f(0.5F, 0.5F)) * settings_.dp);
        }
        return centres;
    }

    std::vector<Vec3f> findRadii(const Call& call, const CircleSpace& space,
                                 const Mat_<Point2f>& centres) const
    {
        const ScratchImage onDevice(call, centres.size(), CV_32FC2);
        queueUpload(call, centres, *onDevice);
        const RadiusSearch search{space, onDevice->data, centres.cols, settings_.votesThreshold};
        Ranking ranking(call, 8 * centres.total(), settings_.maxCircles,
                        [&](const device::List& found) {
                            return launchFindRadii(search, found, call.stream());
                        });
        std::vector<Vec3f> circles;
        for (int i = 0; i < ranking.size(); ++i) {
            const Point2f centre = centres(static_cast<int>(~device::highHalf(ranking[i])));
            const unsigned bin = device::lowHalf(ranking[i]) % (1U << RadiusSearch::kRadiusBits);
            circles.emplace_back(centre.x, centre.y, space.minRadius + bin);
        }
        return circles;
    }
};

} // namespace

Ptr<HoughCirclesDetector> createHoughCirclesDetector(float dp, float minDist, int cannyThreshold,
                                                     int votesThreshold, int minRadius,
                                                     int maxRadius, int maxCircles)
{
    return makePtr<CircleDetector>(CircleSettings{dp, minDist, cannyThreshold, votesThreshold,
                                                  minRadius, maxRadius, maxCircles});
}

} // namespace cv::warpcv
