// Small line drawings, which look the same on every system, unlike the symbols of a font.

const PATHS = {
  down: "M4.5 6.5 8 10l3.5-3.5",
  close: "M4 4l8 8M12 4l-8 8",
  moon: "M13.5 9.6A5.8 5.8 0 0 1 6.4 2.5a5.8 5.8 0 1 0 7.1 7.1Z",
  sun: "M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4ZM8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15" +
    "M3 3l1.1 1.1M11.9 11.9 13 13M3 13l1.1-1.1M11.9 4.1 13 3",
  help: "M8 1.3a6.7 6.7 0 1 0 0 13.4A6.7 6.7 0 0 0 8 1.3ZM6.1 6.3A1.9 1.9 0 1 1 8.9 8C8.3 8.3 8 8.6 8 9.2" +
    "M8 11.4v.1",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return <svg class="shell-icon" viewBox="0 0 16 16" aria-hidden="true"><path d={PATHS[name]} /></svg>;
}

/** Two states and a transition. */
export function Logo() {
  return (
    <svg class="shell-logo" viewBox="0 0 24 24" role="img" aria-label="Stance studio">
      <rect width="24" height="24" rx="6" />
      <path d="M11 7.5h2.5a3 3 0 0 1 3 3V13M13 16.5h-2.5a3 3 0 0 1-3-3V11" />
      <circle cx="7.5" cy="7.5" r="2.8" />
      <circle cx="16.5" cy="16.5" r="2.8" />
    </svg>
  );
}
