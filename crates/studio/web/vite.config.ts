import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  // It comes from the user's own machine, so one large script is the quickest.
  build: {
    chunkSizeWarningLimit: 2000,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: { input: ["index.html", "room.html"] },
  },
});
