// SPDX-License-Identifier: Apache-2.0
#include "imgproc/matching/reference.hpp"

#include <opencv2/imgproc.hpp>

namespace support {

using namespace cv;

Mat referenceMatch(const Mat& image, const Mat& templ, int method)
{
    const auto prepared = [&](const Mat& part) {
        Mat values;
        part.convertTo(values, CV_64F);
        if (method >= TM_CCOEFF)
            values -= sum(values) / static_cast<double>(values.total());
        return values;
    };
    const Mat pattern = prepared(templ);
    const bool differs = method <= TM_SQDIFF_NORMED;
    Mat_<float> scores(image.size() - templ.size() + Size(1, 1));
    for (int i = 0; i < scores.size().area(); ++i) {
        const Mat window = prepared(image({{i % scores.cols, i / scores.cols}, templ.size()}));
        double score = differs ? norm(window, pattern, NORM_L2SQR) : window.dot(pattern);
        if (method % 2 != 0) {
            const double scale = norm(window) * norm(pattern);
            score = scale > 1e-6 ? std::min(score / scale, 1.0) : static_cast<double>(differs);
        }
        scores(i) = static_cast<float>(score);
    }
    return scores;
}

} // namespace support
