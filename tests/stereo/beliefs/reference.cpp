// SPDX-License-Identifier: Apache-2.0
#include "stereo/reference.hpp"

#include <array>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace support {
namespace {

using namespace cv;
using warpcv::detail::BeliefSettings;
using warpcv::detail::ConstantSpaceSettings;
using List = std::vector<float>;

enum Way { kUp, kDown, kLeft, kRight };
const Point kSteps[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

struct Node {
    List costs;
    List disparities; ///< Only in the constant-space method.
    std::array<List, 4> sent;
};

struct Level {
    explicit Level(Size levelSize) : size(levelSize), nodes(size.area()) {}

    Node& operator[](Point at)
    {
        return nodes[std::clamp(at.y, 0, size.height - 1) * size.width +
                     std::clamp(at.x, 0, size.width - 1)];
    }

    const List& arriving(Point at, int way) { return (*this)[at - kSteps[way]].sent[way]; }

    template <class Visit>
    void forEach(int rim, Visit visit)
    {
        for (int y = rim; y < size.height - rim; ++y) {
            for (int x = rim; x < size.width - rim; ++x)
                visit(Point(x, y));
        }
    }

    template <class Send>
    void iterate(int passes, Send send)
    {
        for (int pass = 0; pass < passes; ++pass) {
            forEach(1, [&](Point at) {
                for (int way = 0; way < 4 && (at.x + at.y + pass) % 2 == 0; ++way)
                    (*this)[at].sent[way] = send(at, way);
            });
        }
    }

    /// Adds the arriving messages to `sum`, in this order.
    List plusArriving(List sum, Point at, const std::vector<Way>& ways)
    {
        for (const Way way : ways)
            add(sum, arriving(at, way));
        return sum;
    }

    static void add(List& sum, const List& more)
    {
        std::transform(sum.begin(), sum.end(), more.begin(), sum.begin(), std::plus<>());
    }

    Size size;
    std::vector<Node> nodes;
};

float storedAs(const BeliefSettings& settings, float value)
{
    return settings.messageType == CV_32F ? value : std::rint(std::clamp(value, -32768.F, 32767.F));
}

float scaleOf(const BeliefSettings& settings)
{
    return settings.messageType == CV_32F ? 1 : 10;
}

size_t leastIn(const List& list)
{
    return std::min_element(list.begin(), list.end()) - list.begin();
}

float meanOf(const List& list)
{
    return std::accumulate(list.begin(), list.end(), 0.F) / static_cast<float>(list.size());
}

Vec3f differencesOf(const Mat& left, const Mat& right, Point at, int disparity)
{
    Vec3f differences;
    for (int c = 0; c < std::min(left.channels(), 3); ++c)
        differences[c] = static_cast<float>(
            std::abs(left.ptr(at.y, at.x)[c] - right.ptr(at.y, at.x - disparity)[c]));
    return differences;
}

List fullMessage(const BeliefSettings& settings, List values)
{
    const float ceiling = values[leastIn(values)] + scaleOf(settings) * settings.maxDiscTerm;
    for (int sweep = 0; sweep < 2; ++sweep) {
        float reached = INFINITY;
        for (float& value : values) {
            reached = std::min(reached + scaleOf(settings) * settings.discSingleJump,
                               storedAs(settings, value));
            value = storedAs(settings, reached);
        }
        std::reverse(values.begin(), values.end());
    }
    for (float& value : values)
        value = std::min(value, ceiling);
    const float mean = meanOf(values);
    for (float& value : values)
        value = settings.messageType == CV_32F ? value - mean
                                               : std::trunc(storedAs(settings, value) - mean);
    return values;
}

Level coarserThan(const BeliefSettings& settings, Level& finer)
{
    Level level({(finer.size.width + 1) / 2, (finer.size.height + 1) / 2});
    level.forEach(0, [&](Point at) {
        List& costs = level[at].costs = finer[2 * at].costs;
        for (const Point corner : {Point(0, 1), Point(1, 0), Point(1, 1)})
            Level::add(costs, finer[2 * at + corner].costs);
        for (float& cost : costs)
            cost = storedAs(settings, cost);
    });
    return level;
}

class ConstantSpace {
public:
    ConstantSpace(const ConstantSpaceSettings& settings, const Mat& left, const Mat& right)
        : settings_(settings), left_(left), right_(right)
    {
    }

    Node coarsestNode(Point at, int halvings) const
    {
        Node all;
        for (int d = 0; d < settings_.numDisparities; ++d) {
            all.disparities.push_back(static_cast<float>(d));
            all.costs.push_back(costOf(at, halvings, d));
        }
        const List costs = all.costs;
        List keys = costs;
        for (size_t d = 1; settings_.prefersLocalMinima && d + 1 < costs.size(); ++d) {
            const size_t chosen = d == 1 ? d : d + 1;
            if (d != 2 && chosen + 1 < costs.size() && costs[d] < costs[d - 1] &&
                costs[d] < costs[d + 1]) {
                keys[chosen] = -INFINITY;
                all.costs[chosen] = costs[d];
            }
        }
        all.sent.fill(List(costs.size()));
        return bestOf(all, keys, halvings);
    }

    Node childNode(Point at, int halvings, Level& coarser) const
    {
        const Point parent(std::min(at.x / 2, coarser.size.width - 1),
                           std::min(at.y / 2, coarser.size.height - 1));
        Node all = coarser[parent];
        for (size_t i = 0; i < all.costs.size(); ++i)
            all.costs[i] = costOf(at, halvings, static_cast<int>(all.disparities[i]));
        return bestOf(all, coarser.plusArriving(all.costs, parent, {kUp, kDown, kLeft, kRight}),
                      halvings);
    }

    List message(Level& level, Point at, int way) const
    {
        static const std::vector<Way> kAdded[] = {{kRight, kUp, kLeft},
                                                  {kDown, kRight, kLeft},
                                                  {kUp, kDown, kLeft},
                                                  {kUp, kDown, kRight}};
        const List beliefs = level.plusArriving(level[at].costs, at, kAdded[way]);
        List values;
        for (const float target : level[at + kSteps[way]].disparities) {
            values.push_back(beliefs[leastIn(beliefs)] + settings_.maxDiscTerm);
            for (size_t i = 0; i < beliefs.size(); ++i)
                values.back() =
                    std::min(values.back(), std::fma(std::abs(level[at].disparities[i] - target),
                                                     settings_.discSingleJump, beliefs[i]));
        }
        const float mean = meanOf(values);
        for (float& value : values)
            value = storedAs(settings_, storedAs(settings_, value) - mean);
        return values;
    }

private:
    Node bestOf(const Node& all, const List& keys, int halvings) const
    {
        std::vector<size_t> order(keys.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](size_t a, size_t b) { return keys[a] < keys[b]; });
        const auto chosen = [&](const List& list, float filler) {
            List best(settings_.planes << halvings, filler);
            for (size_t i = 0; i < std::min(best.size(), order.size()); ++i)
                best[i] = list[order[i]];
            return best;
        };
        return {chosen(all.costs, storedAs(settings_, FLT_MAX)),
                chosen(all.disparities, 0),
                {chosen(all.sent[0], 0), chosen(all.sent[1], 0), chosen(all.sent[2], 0),
                 chosen(all.sent[3], 0)}};
    }

    bool canMatch(int x, int disparity) const
    {
        return x >= disparity && disparity >= settings_.minDisparity;
    }

    float differenceOf(Point at, int disparity) const
    {
        if (!canMatch(at.x, disparity))
            return settings_.maxDataTerm;
        const Vec3f parts = differencesOf(left_, right_, at, disparity);
        return std::min(
            left_.channels() == 1
                ? parts[0]
                : std::fma(parts[0], 0.114F, std::fma(parts[1], 0.587F, parts[2] * 0.299F)),
            settings_.maxDataTerm);
    }

    float costOf(Point at, int halvings, int disparity) const
    {
        const int side = 1 << halvings;
        List sums(side);
        for (int i = 0; i < side * side; ++i) {
            const Point pixel = at * side + Point(i % side, i / side);
            if (side <= 2)
                sums[0] += settings_.dataWeight * differenceOf(pixel, disparity);
            else if (canMatch(pixel.x, disparity))
                sums[i % side] =
                    std::fma(differenceOf(pixel, disparity), settings_.dataWeight, sums[i % side]);
            else
                sums[i % side] =
                    settings_.dataWeight * settings_.maxDataTerm * static_cast<float>(side);
        }
        for (int half = side / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; ++i)
                sums[i] += sums[i + half];
        }
        return storedAs(settings_, sums[0]);
    }

    ConstantSpaceSettings settings_;
    Mat left_, right_;
};

} // namespace

Mat referenceCosts(const BeliefSettings& settings, const Mat& left, const Mat& right)
{
    Mat1f costs(left.rows * settings.numDisparities, left.cols, 0.F);
    Level(left.size()).forEach(1, [&](Point at) {
        for (int d = 0; d < settings.numDisparities; ++d) {
            float difference = settings.maxDataTerm;
            if (at.x - d >= 1) {
                const Vec3f parts = differencesOf(left, right, at, d);
                difference = std::min(
                    difference, left.channels() == 1
                                    ? parts[0]
                                    : std::fma(parts[2], 0.299F,
                                               std::fma(parts[0], 0.114F, parts[1] * 0.587F)));
            }
            costs(d * left.rows + at.y, at.x) =
                storedAs(settings, scaleOf(settings) * settings.dataWeight * difference);
        }
    });
    return costs;
}

Mat referenceMatch(const BeliefSettings& settings, const Mat& left, const Mat& right)
{
    const Mat1f costs = referenceCosts(settings, left, right);
    const List zeros(settings.numDisparities);
    std::vector<Level> levels{Level(left.size())};
    levels[0].forEach(0, [&](Point at) {
        for (int d = 0; d < settings.numDisparities; ++d)
            levels[0][at].costs.push_back(costs(d * left.rows + at.y, at.x));
    });
    while (static_cast<int>(levels.size()) < settings.levels)
        levels.push_back(coarserThan(settings, levels.back()));

    const std::vector<Way> added[] = {{kUp, kLeft, kRight},
                                      {kDown, kLeft, kRight},
                                      {kUp, kDown, kLeft},
                                      {kUp, kDown, kRight},
                                      {kUp, kDown, kLeft, kRight}};
    const auto beliefsAt = [&](Level& level, Point at, int way) {
        List sum = level.plusArriving(zeros, at, added[way]);
        Level::add(sum, level[at].costs);
        return sum;
    };
    for (int i = settings.levels - 1; i >= 0; --i) {
        Level& level = levels[i];
        level.forEach(0, [&](Point at) {
            level[at].sent = i == settings.levels - 1 ? std::array{zeros, zeros, zeros, zeros}
                                                      : levels[i + 1][{at.x / 2, at.y / 2}].sent;
        });
        level.iterate(settings.iterations, [&](Point at, int way) {
            return fullMessage(settings, beliefsAt(level, at, way));
        });
    }
    Mat1s disparity(left.size(), 0);
    levels[0].forEach(1, [&](Point at) {
        disparity(at) = static_cast<short>(leastIn(beliefsAt(levels[0], at, 4)));
    });
    return disparity;
}

Mat referenceMatch(const ConstantSpaceSettings& settings, const Mat& left, const Mat& right)
{
    const ConstantSpace method(settings, left, right);
    const int coarsest =
        std::min({settings.levels - 1, std::max(std::ilogb(settings.numDisparities) - 1, 0),
                  std::ilogb(std::min(left.cols, left.rows))});
    Level level({});
    for (int halvings = coarsest; halvings >= 0; --halvings) {
        Level coarser = std::exchange(level, Level({left.cols >> halvings, left.rows >> halvings}));
        level.forEach(0, [&](Point at) {
            level[at] = halvings == coarsest ? method.coarsestNode(at, halvings)
                                             : method.childNode(at, halvings, coarser);
        });
        level.iterate(settings.iterations,
                      [&](Point at, int way) { return method.message(level, at, way); });
    }
    Mat1s disparity(left.size(), 0);
    level.forEach(1, [&](Point at) {
        const List beliefs = level.plusArriving(level[at].costs, at, {kUp, kDown, kLeft, kRight});
        disparity(at) = static_cast<short>(level[at].disparities[leastIn(beliefs)]);
    });
    return disparity;
}

} // namespace support
