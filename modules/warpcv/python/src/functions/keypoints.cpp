// SPDX-License-Identifier: Apache-2.0
// FAST and ORB. The classes of features2d.hpp need a module of OpenCV that the package leaves out,
// so Python has its own over the same functions.
#include "opencv2/warpcv/keypoints.hpp"

#include "functions/algorithm_class.hpp"
#include "functions/cv2_records.hpp"
#include "functions/functions.hpp"
#include "functions/record.hpp"

namespace cv::warpcv::python {
namespace {

using KeyPoints = std::vector<KeyPoint>;

struct KeypointDetector : Algorithm {
    virtual void detectAsync(Src image, Dst keypoints, Src mask, OnStream stream) = 0;

    String getDefaultName() const override { return "Feature2D"; }

    KeyPoints detect(Src image, Src mask)
    {
        Mat found;
        detectAsync(image, found, mask, cuda::Stream::Null());
        return keypointsFromMatrix(found);
    }
};

struct FastDetector : KeypointDetector {
    void detectAsync(Src image, Dst keypoints, Src mask, OnStream stream) override
    {
        detectFast(image, keypoints, noArray(), param, mask, stream);
    }

    FastParams param;
};

struct OrbDetector : KeypointDetector {
    void detectAsync(Src image, Dst keypoints, Src mask, OnStream stream) override
    {
        detectOrb(image, keypoints, noArray(), noArray(), param, mask, stream);
    }

    void computeAsync(Src image, Dst keypoints, Dst descriptors, OnStream stream) const
    {
        detectAndComputeAsync(image, noArray(), keypoints, descriptors, true, stream);
    }

    void detectAndComputeAsync(Src image, Src mask, Dst keypoints, Dst descriptors, bool areGiven,
                               OnStream stream) const
    {
        if (areGiven)
            return describeOrb(image, keypoints, descriptors, param, stream);
        detectOrb(image, keypoints, descriptors, noArray(), param, mask, stream);
    }

    KeyPoints compute(Src image, const KeyPoints& keypoints, Dst descriptors) const
    {
        OrbParams reaching = param;
        for (const KeyPoint& point : keypoints)
            reaching.nlevels = std::max(reaching.nlevels, std::min(point.octave, 31) + 1);
        describeOrb(image, matrixFromKeypoints(keypoints), descriptors, reaching);
        return keypoints;
    }

    KeyPoints detectAndCompute(Src image, Src mask, Dst descriptors, bool areGiven) const
    {
        // As in cv2, this form has no argument through which to give any.
        if (areGiven)
            return compute(image, {}, descriptors);
        Mat found;
        detectOrb(image, found, descriptors, noArray(), param, mask);
        return keypointsFromMatrix(found);
    }

    OrbParams param;
};

Ptr<FastDetector> createFast(int threshold, bool suppresses, int type, int maxPoints)
{
    constexpr int kNineOfSixteen = 2;
    if (type != kNineOfSixteen)
        fail(Error::StsBadFlag, "type must be FAST_FEATURE_DETECTOR_TYPE_9_16");
    auto made = makePtr<FastDetector>();
    made->param = {threshold, suppresses, maxPoints};
    return made;
}

Ptr<OrbDetector> createOrb(int features, float scale, int levels, int edge, int firstLevel,
                           int compared, int score, int patch, int threshold, bool blurs)
{
    auto made = makePtr<OrbDetector>();
    made->param = {features, scale, levels, edge,      firstLevel,
                   compared, score, patch,  threshold, blurs};
    return made;
}

void bindOrb(nb::module_& module)
{
    auto orb = classFor<OrbDetector, KeypointDetector>(module, "ORB");
    define(orb, "computeAsync", &OrbDetector::computeAsync, "image"_a, "keypoints"_a,
           "descriptors"_a);
    define(orb, "detectAndComputeAsync", &OrbDetector::detectAndComputeAsync, "image"_a,
           "mask"_a.none(), "keypoints"_a, "descriptors"_a, "useProvidedKeypoints"_a = false);
    define(orb, "compute", &OrbDetector::compute, "image"_a, "keypoints"_a, "descriptors"_a);
    define(orb, "detectAndCompute", &OrbDetector::detectAndCompute, "image"_a, "mask"_a.none(),
           "descriptors"_a, "useProvidedKeypoints"_a = false);
    orb.def("descriptorSize", [](const OrbDetector& /*self*/) { return 32; });
    orb.def("descriptorType", [](const OrbDetector& /*self*/) { return CV_8U; });
    orb.def("defaultNorm", [](const OrbDetector& self) -> int {
        return self.param.WTA_K == 2 ? NORM_HAMMING : NORM_HAMMING2;
    });
    defineField(orb, "MaxFeatures", &OrbParams::nfeatures, "maxFeatures");
    defineField(orb, "ScaleFactor", &OrbParams::scaleFactor, "scaleFactor");
    defineField(orb, "NLevels", &OrbParams::nlevels, "nlevels");
    defineField(orb, "EdgeThreshold", &OrbParams::edgeThreshold, "edgeThreshold");
    defineField(orb, "FirstLevel", &OrbParams::firstLevel, "firstLevel");
    defineField(orb, "WTA_K", &OrbParams::WTA_K, "wta_k");
    defineField(orb, "ScoreType", &OrbParams::scoreType, "scoreType");
    defineField(orb, "PatchSize", &OrbParams::patchSize, "patchSize");
    defineField(orb, "FastThreshold", &OrbParams::fastThreshold, "fastThreshold");
    defineField(orb, "BlurForDescriptor", &OrbParams::blurForDescriptor, "blurForDescriptor");
    const OrbParams usual;
    defineStatic(module, orb, "create", createOrb, "nfeatures"_a = usual.nfeatures,
                 "scaleFactor"_a = usual.scaleFactor, "nlevels"_a = usual.nlevels,
                 "edgeThreshold"_a = usual.edgeThreshold, "firstLevel"_a = usual.firstLevel,
                 "WTA_K"_a = usual.WTA_K, "scoreType"_a = usual.scoreType,
                 "patchSize"_a = usual.patchSize, "fastThreshold"_a = usual.fastThreshold,
                 "blurForDescriptor"_a = usual.blurForDescriptor);
}

/// Unlike a Dst, this keeps its place among the arguments, after the parameters.
using LateDst = InputOutputArray;

void countedFast(Src image, const FastParams& param, Src mask, LateDst keypoints, LateDst count,
                 OnStream stream)
{
    detectFast(image, keypoints, count, param, mask, stream);
}

void countedOrb(Src image, const OrbParams& param, Src mask, LateDst keypoints, LateDst descriptors,
                LateDst count, OnStream stream)
{
    detectOrb(image, keypoints, descriptors, count, param, mask, stream);
}

void described(Src image, Src keypoints, const OrbParams& param, LateDst descriptors,
               OnStream stream)
{
    describeOrb(image, keypoints, descriptors, param, stream);
}

KeyPoints converted(KeypointDetector& /*self*/, Src keypoints)
{
    return keypointsFromMatrix(keypoints);
}

} // namespace

void bindKeypointDetectors(nb::module_& module)
{
    auto base = classFor<KeypointDetector>(module, "Feature2DAsync");
    define(base, "detect", &KeypointDetector::detect, "image"_a, "mask"_a = nb::none());
    define(base, "detectAsync", &KeypointDetector::detectAsync, "image"_a, "keypoints"_a,
           "mask"_a = nb::none());
    define(base, "convert", converted, "gpu_keypoints"_a);

    auto fast = classFor<FastDetector, KeypointDetector>(module, "FastFeatureDetector");
    defineField(fast, "Threshold", &FastParams::threshold, "threshold");
    defineField(fast, "MaxNumPoints", &FastParams::maxPoints, "max_npoints");
    defineStatic(module, fast, "create", createFast, "threshold"_a = 10,
                 "nonmaxSuppression"_a = true, "type"_a = 2, "max_npoints"_a = 5000);
    bindOrb(module);
}

void bindKeypointFunctions(nb::module_& module)
{
    Record<FastParams>(module, "FastParams")
        .field("threshold", &FastParams::threshold)
        .field("nonmaxSuppression", &FastParams::nonmaxSuppression)
        .field("maxPoints", &FastParams::maxPoints)
        .constructible();
    Record<OrbParams>(module, "OrbParams")
        .field("nfeatures", &OrbParams::nfeatures)
        .field("scaleFactor", &OrbParams::scaleFactor)
        .field("nlevels", &OrbParams::nlevels)
        .field("edgeThreshold", &OrbParams::edgeThreshold)
        .field("firstLevel", &OrbParams::firstLevel)
        .field("WTA_K", &OrbParams::WTA_K)
        .field("scoreType", &OrbParams::scoreType)
        .field("patchSize", &OrbParams::patchSize)
        .field("fastThreshold", &OrbParams::fastThreshold)
        .field("blurForDescriptor", &OrbParams::blurForDescriptor)
        .constructible();
    const auto optional = [](const char* name) { return nb::arg(name) = nb::none(); };
    define(module, "detectFast", countedFast, "image"_a, "param"_a = FastParams(), optional("mask"),
           optional("keypoints"), optional("count"));
    define(module, "detectOrb", countedOrb, "image"_a, "param"_a = OrbParams(), optional("mask"),
           optional("keypoints"), optional("descriptors"), optional("count"));
    define(module, "describeOrb", described, "image"_a, "keypoints"_a, "param"_a = OrbParams(),
           optional("descriptors"));
    define(module, "keypointsFromMatrix", keypointsFromMatrix, "keypoints"_a);
    define(module, "matrixFromKeypoints", matrixFromKeypoints, "keypoints"_a);
}

} // namespace cv::warpcv::python
