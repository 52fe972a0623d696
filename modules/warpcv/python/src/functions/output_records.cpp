// SPDX-License-Identifier: Apache-2.0
// The parameters and the items of the calls that read a network's output.
#include "functions/functions.hpp"
#include "functions/record.hpp"
#include "opencv2/warpcv/outputs.hpp"

#include <nanobind/stl/vector.h>

namespace cv::warpcv::python {

void bindOutputRecords(nb::module_& module)
{
    Record<DetectionParams>(module, "DetectionParams")
        .field("layout", &DetectionParams::layout)
        .field("objectness", &DetectionParams::objectness)
        .field("classes", &DetectionParams::classes)
        .field("scoreThreshold", &DetectionParams::scoreThreshold)
        .field("nmsThreshold", &DetectionParams::nmsThreshold)
        .field("maxCandidates", &DetectionParams::maxCandidates)
        .field("maxDetections", &DetectionParams::maxDetections)
        .field("acrossClasses", &DetectionParams::acrossClasses)
        .field("clip", &DetectionParams::clip)
        .field("boxes", &DetectionParams::boxes)
        .field("scores", &DetectionParams::scores)
        .field("suppression", &DetectionParams::suppression)
        .field("multiLabel", &DetectionParams::multiLabel)
        .field("onlyClasses", &DetectionParams::onlyClasses)
        .field("keypoints", &DetectionParams::keypoints)
        .field("keypointValues", &DetectionParams::keypointValues)
        .field("oriented", &DetectionParams::oriented)
        .constructible();
    Record<NmsParams>(module, "NmsParams")
        .field("suppression", &NmsParams::suppression)
        .field("nmsThreshold", &NmsParams::nmsThreshold)
        .field("scoreThreshold", &NmsParams::scoreThreshold)
        .field("maxDetections", &NmsParams::maxDetections)
        .field("acrossClasses", &NmsParams::acrossClasses)
        .field("boxes", &NmsParams::boxes)
        .constructible();
    Record<HeatMapParams>(module, "HeatMapParams")
        .field("refinement", &HeatMapParams::refinement)
        .field("alignCorners", &HeatMapParams::alignCorners)
        .field("datalayout", &HeatMapParams::datalayout)
        .constructible();
    Record<MapParams>(module, "MapParams")
        .field("interpolation", &MapParams::interpolation)
        .field("alignCorners", &MapParams::alignCorners)
        .field("datalayout", &MapParams::datalayout)
        .field("outside", &MapParams::outside)
        .constructible();

    Record<Detection>(module, "Detection")
        .field("x", &Detection::x)
        .field("y", &Detection::y)
        .field("width", &Detection::width)
        .field("height", &Detection::height)
        .field("score", &Detection::score)
        .field("classId", &Detection::classId)
        .field("anchor", &Detection::anchor)
        .constructible();
    Record<Keypoint>(module, "Keypoint")
        .field("x", &Keypoint::x)
        .field("y", &Keypoint::y)
        .field("score", &Keypoint::score);
    Record<OrientedBox>(module, "OrientedBox")
        .field("centerX", &OrientedBox::centerX)
        .field("centerY", &OrientedBox::centerY)
        .field("width", &OrientedBox::width)
        .field("height", &OrientedBox::height)
        .field("angle", &OrientedBox::angle);
    Record<Crop>(module, "Crop")
        .field("x", &Crop::x)
        .field("y", &Crop::y)
        .field("width", &Crop::width)
        .field("height", &Crop::height)
        .field("image", &Crop::image)
        .field("detection", &Crop::detection);
}

} // namespace cv::warpcv::python
