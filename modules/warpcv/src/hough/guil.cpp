// SPDX-License-Identifier: Apache-2.0
// Pairs of edge pixels vote for the template's angle, then for its scale at each likely angle, and
// then for its place at each likely scale.
#include "hough/shape_detector.hpp"
#include "opencv2/warpcv/hough.hpp"
#include "runtime/element_images.hpp"
#include "runtime/transfer_images.hpp"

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
    return static_cast<float>(degrees) * (kFullTurn / 360);
}

/// The values that one round of votes chooses among.
class Steps {
public:
    struct Choice {
        double value;
        int votes;
    };

    Steps(const Caller& caller, double least, double most, double step, const char* name)
        : least_(least), most_(most), step_(step)
    {
        const double count = std::ceil((most - least) * (1 / step));
        requireWithin(caller, count, 1, kMaxSharedBins, name);
        count_ = static_cast<int>(count);
    }

    /// `vote(bins)` makes the launch. The bins are in `unit`s.
    template <class Vote>
    std::vector<Choice> choose(const Call& call, float unit, int threshold, Vote vote) const
    {
        const Votes votes(call, Size(count_, 1), "the steps");
        const auto inUnits = [=](double value) { return static_cast<float>(value) * unit; };
        call.check(vote(Binning{inUnits(least_), inUnits(most_), inUnits(step_), *votes}));
        const Mat_<int> counts = fetch(call, *votes.cells());
        std::vector<Choice> chosen;
        for (int i = 0; i < count_; ++i) {
            if (counts(i) >= threshold)
                chosen.push_back({least_ + i * step_, counts(i)});
        }
        return chosen;
    }

private:
    double least_, most_, step_;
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
    KeptTable pairsOf(const Call& call, const Edges& edges, Size templ, Allocate allocate) const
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
        KeptTable table{allocate(levels, CV_32SC2),
                        allocate(Size(std::max(keys.size(), 1), 1), CV_32SC4)};
        call.check(launchTabulatePairs(
            {search, keys.onDevice(), keys.size(), table.ranges.data, table.items.data},
            call.stream()));
        return table;
    }

    KeptTable tabulate(const Call& call, const Edges& templ, Point /*centre*/) const override
    {
        return pairsOf(call, templ, templ.size(),
                       [](Size size, int type) { return GpuMat(size, type); });
    }

    void checkSteps(const Caller& caller) const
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

    std::vector<Sighting> search(const Call& call, const Edges& image) const override
    {
        checkSteps(call);
        const Steps angles(call, settings_.minAngle, settings_.maxAngle, settings_.angleStep,
                           "the number of steps from minAngle to maxAngle");
        const Steps scales(call, settings_.minScale, settings_.maxScale, settings_.scaleStep,
                           "the number of steps from minScale to maxScale");
        const Votes places = placeVotes(call, image.size());
        std::list<ScratchImage> memory;
        const KeptTable pairs = pairsOf(call, image, templateSize(), [&](Size size, int type) {
            return *memory.emplace_back(call, size, type);
        });
        const PairMeeting meeting{table().view(), pairs.view()};
        const Point2f centre = templateCentre();

        std::vector<Sighting> sightings;
        const auto voteOnAngle = [&](const Binning& bins) {
            return launchAngleVotes(meeting, bins, call.stream());
        };
        for (const auto angle :
             angles.choose(call, radians(1), settings_.angleThresh, voteOnAngle)) {
            const Turn turn{radians(angle.value), radians(settings_.angleEpsilon)};
            const auto voteOnScale = [&](const Binning& bins) {
                return launchScaleVotes(meeting, turn, bins, call.stream());
            };
            for (const auto scale : scales.choose(call, 1, settings_.scaleThresh, voteOnScale)) {
                const Point2f rotation =
                    Point2f(std::cos(turn.angle), std::sin(turn.angle)) * scale.value;
                call.check(launchPlaceVotes(meeting,
                                            {turn,
                                             {centre.x, centre.y},
                                             {rotation.x, rotation.y},
                                             1 / static_cast<float>(settings_.dp),
                                             *places},
                                            call.stream()));
                addSightings(call, places, settings_.posThresh,
                             {Vec4d(0, 0, scale.value, angle.value), {0, scale.votes, angle.votes}},
                             sightings);
                places.cells().clear(call);
            }
        }
        return sightings;
    }
};

} // namespace

Ptr<GeneralizedHoughGuil> createGeneralizedHoughGuil()
{
    return makePtr<Guil>();
}

} // namespace cv::warpcv
