// SPDX-License-Identifier: Apache-2.0
// The descriptor matcher.
#include "opencv2/warpcv/matcher.hpp"

#include "functions/algorithm_class.hpp"
#include "functions/cv2_records.hpp"
#include "functions/functions.hpp"

namespace cv::warpcv::python {
namespace {

using Matcher = DescriptorMatcher;
using Matches = std::vector<DMatch>;
using MatchLists = std::vector<Matches>;

/// A collection shares its matrices' memory for as long as it likes, so they must be GpuMats.
using GpuMats = std::vector<GpuMatArgument>;

std::vector<cuda::GpuMat> matricesOf(const GpuMats& given)
{
    std::vector<cuda::GpuMat> matrices(given.size());
    std::transform(given.begin(), given.end(), matrices.begin(),
                   [](const GpuMatArgument& matrix) { return *matrix.image; });
    return matrices;
}

Matches match(Matcher& self, Src queries, Src trains, Src mask)
{
    Matches found;
    self.match(queries, trains, found, mask);
    return found;
}

Matches matchAll(Matcher& self, Src queries, const GpuMats& masks)
{
    Matches found;
    self.match(queries, found, matricesOf(masks));
    return found;
}

Matches matchConvert(Matcher& self, Src matrix)
{
    Matches found;
    self.matchConvert(matrix, found);
    return found;
}

void matchAsync(Matcher& self, Src queries, Src trains, Dst found, Src mask, OnStream stream)
{
    self.matchAsync(queries, trains, found, mask, stream);
}

void matchAllAsync(Matcher& self, Src queries, Dst found, const GpuMats& masks, OnStream stream)
{
    self.matchAsync(queries, found, matricesOf(masks), stream);
}

/// The forms of knnMatch if the limit is an int, and those of radiusMatch if it is a float.
template <class Limit>
struct ListForms {
    static constexpr bool kCounts = std::is_same_v<Limit, int>;

    template <class... Arguments>
    static void queue(Matcher& self, Arguments&&... arguments)
    {
        if constexpr (kCounts)
            self.knnMatchAsync(std::forward<Arguments>(arguments)...);
        else
            self.radiusMatchAsync(std::forward<Arguments>(arguments)...);
    }

    static void oneAsync(Matcher& self, Src queries, Src trains, Dst found, Limit limit, Src mask,
                         OnStream stream)
    {
        queue(self, queries, trains, found, limit, mask, stream);
    }

    static void allAsync(Matcher& self, Src queries, Dst found, Limit limit, const GpuMats& masks,
                         OnStream stream)
    {
        queue(self, queries, found, limit, matricesOf(masks), stream);
    }

    static MatchLists convert(Matcher& self, Src matrix, bool compact)
    {
        MatchLists lists;
        (self.*(kCounts ? &Matcher::knnMatchConvert : &Matcher::radiusMatchConvert))(matrix, lists,
                                                                                     compact);
        return lists;
    }

    static MatchLists one(Matcher& self, Src queries, Src trains, Limit limit, Src mask,
                          bool compact)
    {
        Mat found;
        oneAsync(self, queries, trains, found, limit, mask, cuda::Stream::Null());
        return convert(self, found, compact);
    }

    static MatchLists all(Matcher& self, Src queries, Limit limit, const GpuMats& masks,
                          bool compact)
    {
        Mat found;
        allAsync(self, queries, found, limit, masks, cuda::Stream::Null());
        return convert(self, found, compact);
    }

    static void bind(nb::class_<Matcher, Algorithm>& type, const std::string& name, nb::arg limit)
    {
        const auto mask = "mask"_a = nb::none();
        const auto masks = "masks"_a = nb::tuple();
        const auto compact = "compactResult"_a = false;
        const auto queries = "queryDescriptors"_a;
        const auto trains = "trainDescriptors"_a;
        const std::string async = name + "Async";
        define(type, name.c_str(), all, queries, limit, masks, compact);
        define(type, name.c_str(), one, queries, trains, limit, mask, compact);
        define(type, async.c_str(), allAsync, queries, "matches"_a, limit, masks);
        define(type, async.c_str(), oneAsync, queries, trains, "matches"_a, limit, mask);
        define(type, (name + "Convert").c_str(), convert, "gpu_matches"_a, compact);
    }
};

} // namespace

void bindMatcher(nb::module_& module)
{
    const auto queries = "queryDescriptors"_a;
    const auto trains = "trainDescriptors"_a;
    auto type = classFor<Matcher>(module, "DescriptorMatcher");
    type.def("isMaskSupported", [](const Matcher& self) { return self.isMaskSupported(); });
    type.def("getTrainDescriptors", [](const Matcher& self) {
        std::vector<GpuMatResult> matrices;
        for (const cuda::GpuMat& matrix : self.getTrainDescriptors())
            matrices.push_back({objectOf(matrix)});
        return matrices;
    });
    type.def(
        "train", [](Matcher& self) { self.train(); }, documentationOf(type, "train"));
    type.def(
        "add", [](Matcher& self, const GpuMats& given) { self.add(matricesOf(given)); },
        "descriptors"_a, documentationOf(type, "add"));
    define(type, "match", matchAll, queries, "masks"_a = nb::tuple());
    define(type, "match", match, queries, trains, "mask"_a = nb::none());
    define(type, "matchAsync", matchAsync, queries, trains, "matches"_a, "mask"_a = nb::none());
    define(type, "matchAsync", matchAllAsync, queries, "matches"_a, "masks"_a = nb::tuple());
    define(type, "matchConvert", matchConvert, "gpu_matches"_a);
    ListForms<int>::bind(type, "knnMatch", "k"_a);
    ListForms<float>::bind(type, "radiusMatch", "maxDistance"_a);
    define(type, "knnMatchCounted", &Matcher::knnMatchCounted, queries, "queryCount"_a.none(),
           trains, "trainCount"_a.none(), "matches"_a, "k"_a);
    defineStatic(module, type, "createBFMatcher", Matcher::createBFMatcher,
                 "normType"_a = int{NORM_L2}, "crossCheck"_a = false);
}

} // namespace cv::warpcv::python
