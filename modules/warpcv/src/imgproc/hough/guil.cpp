// SPDX-License-Identifier: Apache-2.0
// Guil's generalised Hough transform. Pairs of edge pixels vote for the template's angle, then for
// its scale at each likely angle, and then for its position at each likely scale.
#include "arguments/element_images.hpp"
#include "arguments/transfer_images.hpp"
#include "imgproc/hough/shape_detector.hpp"
#include "opencv2/warpcv/hough.hpp"

#include <list>

namespace cv::warpcv {
namespace {

using namespace detail;

struct GuilSettings : ShapeSettings {
    GuilSettings() : ShapeSettings{1000} {}

    double xi = 90;
    double angleEpsilon = 1;
    double minAngle = 0, maxAngle = 360, angleStep = 1;
    int angleThresh = 15000;
    double minScale = 0.5, maxScale = 2, scaleStep = 0.05;
    int scaleThresh = 1000;
    int posThresh = 100;
};

float radians(double degrees)
{
    return static_cast<float>(degrees) * (kFullCircle / 360);
}

/// The evenly spaced angles or scales that one round of voting chooses from.
class SearchRange {
public:
    struct Choice {
        double value;
        int votes;
    };

    SearchRange(const Caller& caller, double minValue, double maxValue, double binWidth,
                const char* name)
        : minValue_(minValue), maxValue_(maxValue), binWidth_(binWidth)
    {
        const double count = std::ceil((maxValue - minValue) * (1 / binWidth));
        requireWithin(caller, count, 1, kMaxSharedBins, name);
        count_ = static_cast<int>(count);
    }

    /// Returns the values that get at least `threshold` votes. `vote(bins)` launches the kernel,
    /// which sees the values multiplied by `unit`.
    template <class Vote>
    std::vector<Choice> choose(const Call& call, float unit, int threshold, Vote vote) const
    {
        const Votes votes(call, Size(count_, 1), "the steps");
        const auto inUnits = [=](double value) { return static_cast<float>(value) * unit; };
        call.check(
            vote(Binning{inUnits(minValue_), inUnits(maxValue_), inUnits(binWidth_), *votes}));
        const Mat_<int> counts = fetch(call, *votes.cells());
        std::vector<Choice> chosen;
        for (int i = 0; i < count_; ++i) {
            if (counts(i) >= threshold)
                chosen.push_back({minValue_ + i * binWidth_, counts(i)});
        }
        return chosen;
    }

private:
    double minValue_, maxValue_, binWidth_;
    int count_;
};

class Guil : public ShapeDetector<GeneralizedHoughGuil, GuilSettings> {
public:
    WARPCV_SETTING(Xi, xi)
    WARPCV_SETTING(AngleEpsilon, angleEpsilon)
    WARPCV_SETTING(MinAngle, minAngle)
    WARPCV_SETTING(MaxAngle, maxAngle)
    WARPCV_SETTING(AngleStep, angleStep)
    WARPCV_SETTING(AngleThresh, angleThresh)
    WARPCV_SETTING(MinScale, minScale)
    WARPCV_SETTING(MaxScale, maxScale)
    WARPCV_SETTING(ScaleStep, scaleStep)
    WARPCV_SETTING(ScaleThresh, scaleThresh)
    WARPCV_SETTING(PosThresh, posThresh)

private:
    /// `allocate(size, type)` gives the table's memory.
    template <class Allocate>
    OwnedLevelTable pairsOf(const Call& call, const Edges& edges, Size templ,
                            Allocate allocate) const
    {
        requireWithin(call, settings_.xi, -360, 360, "xi");
        requireWithin(call, settings_.angleEpsilon, 0, 360, "angleEpsilon");
        requirePositive(call, settings_.maxScale, "maxScale");
        const Ranking points = orientedPoints(call, edges);
        requireWithin(call, points.size(), 0, (1 << PairSearch::kIndexBits) - 1,
                      "the number of edge pixels");
        const Size levels(settings_.levels + 1, 1);
        const Votes counts(call, Size(levels.width, PairSearch::kPairBands), "levels");
        const PairSearch search{
            points.onDevice(),
            points.size(),
            radians(settings_.xi),
            radians(settings_.angleEpsilon),
            static_cast<float>(std::hypot(templ.width, templ.height) * settings_.maxScale),
            settings_.levels,
            settings_.maxBufferSize,
            *counts};
        call.check(launchCountPairs(search, call.stream()));
        constexpr size_t kUsualPairs = size_t{1} << 19;
        const Ranking keys(call, kUsualPairs, Ranking::kAll, [&](const device::List& found) {
            return launchListPairs(search, found, call.stream());
        });
        OwnedLevelTable table{allocate(levels, CV_32SC2),
                              allocate(Size(std::max(keys.size(), 1), 1), CV_32SC4)};
        call.check(launchTabulatePairs(
            {search, keys.onDevice(), keys.size(), table.ranges.data, table.items.data},
            call.stream()));
        return table;
    }

    OwnedLevelTable tabulate(const Call& call, const Edges& templ, Point /*centre*/) const override
    {
        return pairsOf(call, templ, templ.size(),
                       [](Size size, int type) { return GpuMat(size, type); });
    }

    void checkSettings(const Caller& caller) const
    {
        requireWithin(caller, settings_.minAngle, 0, 360, "minAngle");
        requireWithin(caller, settings_.maxAngle, settings_.minAngle, 360, "maxAngle");
        requirePositive(caller, settings_.angleStep, "angleStep");
        requirePositive(caller, settings_.angleThresh, "angleThresh");
        requirePositive(caller, settings_.minScale, "minScale");
        requirePositive(caller, settings_.scaleStep, "scaleStep");
        requirePositive(caller, settings_.scaleThresh, "scaleThresh");
        requirePositive(caller, settings_.posThresh, "posThresh");
    }

    std::vector<ShapeMatch> search(const Call& call, const Edges& image) const override
    {
        checkSettings(call);
        const SearchRange angles(call, settings_.minAngle, settings_.maxAngle, settings_.angleStep,
                                 "the number of steps from minAngle to maxAngle");
        const SearchRange scales(call, settings_.minScale, settings_.maxScale, settings_.scaleStep,
                                 "the number of steps from minScale to maxScale");
        const Votes accumulator = positionVotes(call, image.size());
        std::list<ScratchImage> memory;
        const OwnedLevelTable pairs =
            pairsOf(call, image, templateSize(),
                    [&](Size size, int type) { return *memory.emplace_back(call, size, type); });
        const PairTables tables{table().view(), pairs.view()};
        const Point2f centre = templateCentre();

        std::vector<ShapeMatch> matches;
        const auto voteOnAngle = [&](const Binning& bins) {
            return launchAngleVotes(tables, bins, call.stream());
        };
        for (const auto angle :
             angles.choose(call, radians(1), settings_.angleThresh, voteOnAngle)) {
            const PairRotation rotation{radians(angle.value), radians(settings_.angleEpsilon)};
            const auto voteOnScale = [&](const Binning& bins) {
                return launchScaleVotes(tables, rotation, bins, call.stream());
            };
            for (const auto scale : scales.choose(call, 1, settings_.scaleThresh, voteOnScale)) {
                const Point2f scaledRotation =
                    Point2f(std::cos(rotation.angle), std::sin(rotation.angle)) * scale.value;
                call.check(launchPositionVotes(tables,
                                               {rotation,
                                                {centre.x, centre.y},
                                                {scaledRotation.x, scaledRotation.y},
                                                1 / static_cast<float>(settings_.dp),
                                                *accumulator},
                                               call.stream()));
                addMatches(call, accumulator, settings_.posThresh,
                           {Vec4d(0, 0, scale.value, angle.value), {0, scale.votes, angle.votes}},
                           matches);
                accumulator.cells().clear(call);
            }
        }
        return matches;
    }
};

} // namespace

Ptr<GeneralizedHoughGuil> createGeneralizedHoughGuil()
{
    return makePtr<Guil>();
}

} // namespace cv::warpcv
