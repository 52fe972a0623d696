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

cv::Mat randomTexture(cv::RNG& random, cv::Size size)
{
    cv::Mat1f sum(size, 128);
    for (const int scale : {3, 7, 17, 41}) {
        cv::Mat1f noise(size / scale + cv::Size(2, 2));
        random.fill(noise, cv::RNG::UNIFORM, -35, 35);
        cv::resize(noise, noise, size, 0, 0, cv::INTER_CUBIC);
        sum += noise;
    }
    return cv::Mat1b(sum);
}

MovingPair::MovingPair(const cv::Mat& picture, cv::Point2f shift, float turn)
    : second(picture), flow(picture.size())
{
    const cv::Point2f centre(cv::Point(picture.size() / 2));
    cv::Mat2f places(picture.size());
    for (int y = 0; y < flow.rows; ++y) {
        for (int x = 0; x < flow.cols; ++x) {
            const cv::Point2f at(cv::Point(x, y));
            const cv::Point2f away = at - centre;
            const cv::Point2f motion = shift + turn * cv::Point2f(away.x - away.y, away.x + away.y);
            flow(y, x) = motion;
            places(y, x) = at + motion;
        }
    }
    cv::remap(second, first, places, cv::noArray(), cv::INTER_CUBIC, cv::BORDER_REFLECT);
}

double MovingPair::errorOf(const cv::Mat& estimate, int margin) const
{
    const cv::Rect inside(margin, margin, flow.cols - 2 * margin, flow.rows - 2 * margin);
    const cv::Mat2f errors = estimate(inside) - flow(inside);
    double sum = 0;
    for (const cv::Vec2f& error : errors)
        sum += cv::norm(error);
    return sum / inside.area();
}

StereoScene::StereoScene(cv::RNG& random, cv::Size size, int range, int channels) : disparity(size)
{
    std::vector<cv::Mat> planes(channels);
    for (cv::Mat& plane : planes)
        plane = randomTexture(random, size);
    cv::merge(planes, right);
    const cv::Rect box(size.width / 2, size.height / 4, size.width / 3, size.height / 2);
    cv::Mat2f sources(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double share = box.contains(cv::Point(x, y)) ? 0.7 : 0.2 + 0.1 * x / size.width;
            disparity(y, x) = static_cast<float>(share * range);
            sources(y, x) = {static_cast<float>(x) - disparity(y, x), static_cast<float>(y)};
        }
    }
    cv::remap(right, left, sources, {}, cv::INTER_LINEAR, cv::BORDER_REFLECT);
}

std::vector<cv::Mat> videoOf(cv::RNG& random, const cv::Mat& picture, int frames)
{
    const cv::Size size = picture.size();
    const int radius = std::max(size.height / 12, 2);
    std::vector<cv::Mat> video(frames);
    for (int i = 0; i < frames; ++i) {
        cv::Mat frame = picture.clone();
        frame({0, 0, (size.width + 5) / 6, (size.height + 5) / 6}) =
            cv::Scalar::all(random.uniform(0, 6) * 50);
        for (int disc = 1; disc <= 4; ++disc) {
            const cv::Point centre((disc * size.width / 4 + i * disc * radius / 3) % size.width,
                                   disc * size.height / 5);
            cv::Mat shade =
                frame(cv::Rect(centre, cv::Size(2 * radius, radius)) & cv::Rect({}, size));
            shade *= 0.7;
            cv::circle(frame, centre, radius,
                       cv::Scalar(60 * disc, 250 - 50 * disc, 40 * disc, 255), cv::FILLED);
        }
        cv::Mat noise(size, CV_16SC(picture.channels()));
        random.fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(2));
        cv::add(frame, noise, video[i], cv::noArray(), CV_8U);
    }
    return video;
}

} // namespace support
