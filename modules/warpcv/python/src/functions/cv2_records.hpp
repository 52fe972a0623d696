// SPDX-License-Identifier: Apache-2.0
// Keypoints and matches are cv2's own objects, so that its other functions take them.
#pragma once

#include "casters.hpp"

#include <nanobind/stl/vector.h>

namespace cv::warpcv::python {

template <class... Field>
nb::handle newCv2Object(const char* type, Field... fields) noexcept
{
    try {
        return nb::module_::import_("cv2").attr(type)(fields...).release();
    } catch (nb::python_error& error) {
        error.restore();
        return {};
    }
}

} // namespace cv::warpcv::python

namespace nanobind::detail {

template <>
struct type_caster<cv::KeyPoint> {
    NB_TYPE_CASTER(cv::KeyPoint, const_name("cv2.KeyPoint"))

    bool from_python(handle given, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        return cv::warpcv::python::succeeds([&] {
            const auto number = [&](const char* name) { return cast<float>(given.attr(name)); };
            value = {cast<cv::Point2f>(given.attr("pt")),
                     number("size"),
                     number("angle"),
                     number("response"),
                     cast<int>(given.attr("octave")),
                     cast<int>(given.attr("class_id"))};
            return true;
        });
    }

    static handle from_cpp(const cv::KeyPoint& point, rv_policy /*policy*/,
                           cleanup_list* /*cleanup*/) noexcept
    {
        return cv::warpcv::python::newCv2Object("KeyPoint", point.pt.x, point.pt.y, point.size,
                                                point.angle, point.response, point.octave,
                                                point.class_id);
    }
};

template <>
struct type_caster<cv::DMatch> {
    NB_TYPE_CASTER(cv::DMatch, const_name("cv2.DMatch"))

    static handle from_cpp(const cv::DMatch& match, rv_policy /*policy*/,
                           cleanup_list* /*cleanup*/) noexcept
    {
        return cv::warpcv::python::newCv2Object("DMatch", match.queryIdx, match.trainIdx,
                                                match.imgIdx, match.distance);
    }
};

} // namespace nanobind::detail
