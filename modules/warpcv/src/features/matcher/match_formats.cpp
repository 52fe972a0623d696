// SPDX-License-Identifier: Apache-2.0
#include "features/matcher/match_formats.hpp"

#include <algorithm>
#include <cstring>

namespace cv::warpcv::detail {
namespace {

constexpr int kMatchWords = sizeof(DMatch) / sizeof(int);

void requireLayout(const Caller& caller, bool fits, const Mat& matrix)
{
    if (!fits)
        caller.fail(
            Error::StsBadArg,
            cv::format(
                "the matches have %d rows of %d %s, which is not a result of this kind of call",
                matrix.rows, matrix.cols, typeToString(matrix.type()).c_str()));
}

template <class Visit>
void forEachMatch(const Caller& caller, const MatchFormat& format, const Mat& matrix, Visit visit)
{
    requireLayout(caller, format.size() == matrix.size() && format.type() == matrix.type(), matrix);
    const MatchTable table = format.tableIn(matrix.data, matrix.step);
    for (int query = 0; query < format.queries; ++query) {
        for (int rank = 0; rank < format.ranks; ++rank) {
            const size_t offset = query * table.queryStep + rank * sizeof(int);
            DMatch match(query, 0, 0, 0.F);
            std::memcpy(&match.trainIdx, table.trainIndices + offset, sizeof(int));
            if (table.imageIndices != nullptr)
                std::memcpy(&match.imgIdx, table.imageIndices + offset, sizeof(int));
            std::memcpy(&match.distance, table.distances + offset, sizeof(float));
            if (match.trainIdx >= 0)
                visit(match);
        }
    }
}

MatchLists compacted(MatchLists lists, bool compact)
{
    if (compact)
        lists.erase(std::remove_if(lists.begin(), lists.end(),
                                   [](const auto& list) { return list.empty(); }),
                    lists.end());
    return lists;
}

} // namespace

int MatchFormat::type() const
{
    // Only the depth tells a tall layout of three parts from one of two.
    return isWide ? CV_32SC(ranks) : (ofCollection ? CV_32FC1 : CV_32SC1);
}

MatchTable MatchFormat::tableIn(uint8_t* data, size_t step) const
{
    const size_t partStep = isWide ? step : step * queries;
    MatchTable table{};
    table.trainIndices = data;
    table.imageIndices = ofCollection ? data + partStep : nullptr;
    table.distances = data + (parts() - 1) * partStep;
    table.queryStep = isWide ? ranks * sizeof(int) : step;
    table.ranks = ranks;
    return table;
}

std::vector<DMatch> listOfMatch(const Caller& caller, const Mat& matrix)
{
    std::vector<DMatch> list;
    if (!matrix.empty())
        forEachMatch(caller, MatchFormat::ofMatch(matrix.cols, matrix.rows == 3), matrix,
                     [&](const DMatch& match) { list.push_back(match); });
    return list;
}

MatchLists listsOfKnn(const Caller& caller, const Mat& matrix, bool compact)
{
    if (matrix.empty())
        return {};
    const bool ofCollection = matrix.channels() == 2 ? matrix.rows == 3 : matrix.depth() == CV_32F;
    const MatchFormat format =
        matrix.channels() == 2
            ? MatchFormat::ofKnn(matrix.cols, 2, ofCollection)
            : MatchFormat::ofKnn(matrix.rows / (ofCollection ? 3 : 2), matrix.cols, ofCollection);
    MatchLists lists(format.queries);
    forEachMatch(caller, format, matrix,
                 [&](const DMatch& match) { lists[match.queryIdx].push_back(match); });
    return compacted(std::move(lists), compact);
}

Mat matrixOfRadius(const std::vector<DMatch>& matches, int queries)
{
    Mat1i matrix(static_cast<int>(matches.size()) + 1, kMatchWords, 0);
    matrix(0, 0) = queries;
    std::copy(matches.begin(), matches.end(), matrix.ptr<DMatch>() + 1);
    return std::move(matrix);
}

MatchLists listsOfRadius(const Caller& caller, const Mat& matrix, bool compact)
{
    if (matrix.empty())
        return {};
    requireLayout(
        caller, matrix.type() == CV_32SC1 && matrix.cols == kMatchWords && matrix.at<int>(0, 0) > 0,
        matrix);
    MatchLists lists(matrix.at<int>(0, 0));
    for (int row = 1; row < matrix.rows; ++row) {
        const DMatch& match = *matrix.ptr<DMatch>(row);
        requireLayout(caller, static_cast<size_t>(match.queryIdx) < lists.size(), matrix);
        lists[match.queryIdx].push_back(match);
    }
    return compacted(std::move(lists), compact);
}

} // namespace cv::warpcv::detail
