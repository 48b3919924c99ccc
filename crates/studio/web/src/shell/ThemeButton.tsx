import { effect } from "@preact/signals";
import { Moon, Sun, SunMoon } from "lucide-preact";
import { MenuButton, MenuItem } from "../ui/Menu";
import { remembered } from "../ui/remembered";

const THEMES = [
  { name: "system", label: "As the system", icon: SunMoon },
  { name: "light", label: "Light", icon: Sun },
  { name: "dark", label: "Dark", icon: Moon },
];

const theme = remembered("theme", "system");
effect(() => void (document.documentElement.dataset["theme"] = theme.value));

export function ThemeButton() {
  return (
    <MenuButton icon={THEMES.find((it) => it.name === theme.value)?.icon ?? SunMoon} label="Light or dark">
      {THEMES.map(({ name, label, icon }) => (
        <MenuItem icon={icon} detail={name === theme.value ? "✓" : ""} onClick={() => (theme.value = name)}>
          {label}
        </MenuItem>
      ))}
    </MenuButton>
  );
}
