// SPDX-License-Identifier: Apache-2.0
#include "support/scenes.hpp"

#include <opencv2/imgproc.hpp>

namespace support {

cv::Mat randomScene(cv::RNG& random, cv::Size size, int channels)
{
    cv::Mat scene(size, CV_8UC(channels), cv::Scalar::all(100));
    const auto place = [&] {
        return cv::Point{random.uniform(0, size.width), random.uniform(0, size.height)};
    };
    for (int i = 0; i < 3 + size.area() / 2000; ++i) {
        cv::Scalar shade;
        random.fill(shade, cv::RNG::UNIFORM, 0, 256);
        const cv::Point corner = place();
        const int extent = random.uniform(5, 40);
        if (i % 3 == 0)
            cv::circle(scene, corner, extent, shade, cv::FILLED);
        else if (i % 3 == 1)
            cv::rectangle(scene, {corner.x, corner.y, 2 * extent, extent}, shade, cv::FILLED);
        else
            cv::line(scene, corner, corner + (place() - corner) * std::min(1.0, 500.0 / size.width),
                     shade, 2);
    }
    cv::GaussianBlur(scene, scene, {3, 3}, 0);
    cv::Mat noise(size, scene.type());
    random.fill(noise, cv::RNG::UNIFORM, 0, 8);
    return scene + noise;
}

} // namespace support
