// Xlib defines `Status` as a macro for `int`, which would replace the name of stance::Status. This header turns that
// macro into a type of the same meaning, so that both libraries work. It has no include guard, because Xlib may be
// included between two headers of Stance.
#if defined(_X11_XLIB_H_) && defined(Status)
#undef Status
using Status = int;
#endif
