// Turns sighted objects into the lists that the engine gets.
#pragma once

#include "scene/visibility.hpp"

namespace visc {

visc_frame empty_frame();

class DrawList {
public:
    explicit DrawList(const Allocator& allocator)
        : draws_(allocator), parts_(allocator), uploads_(allocator), requests_(allocator) {}

    void clear();
    // It uses up the right to report a level's upload, so nothing may fail after it.
    void fill(const Outlook& outlook, const Vector<Sighting>& sightings, const Jobs& jobs);

    visc_frame frame() const;
    const visc_draw* begin() const { return draws_.data(); }
    const visc_draw* end() const { return draws_.data() + count_; }

private:
    // One job's stretch of draws_.
    struct Part {
        size_t start = 0;
        size_t count = 0;
        bool has_news = false; // a level to upload or to request
    };

    void fill_part(const Outlook& outlook, const Sighting* first, const Sighting* end, Part& part);
    void collect_news(const Outlook& outlook, const Part& part);
    void announce(const Scene& scene);

    Vector<visc_draw> draws_; // a buffer; the first count_ are the list
    size_t count_ = 0;
    Vector<Part> parts_;
    Vector<visc_mesh_level> uploads_;
    Vector<visc_mesh_level> requests_;
};

} // namespace visc
