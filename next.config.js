/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // lib/server does it, once for each answer.
  compress: false,
  // Titles are ready with the page, and streaming them would cost every page a second pass.
  htmlLimitedBots: /./,
  images: { unoptimized: true },
  // Turbopack reaches packages that it leaves out through symlinks, which `npm pack` drops.
  transpilePackages: ["pg", "@prisma/client", "@prisma/adapter-pg"],
  // `npm run typecheck` does this, and a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    authInterrupts: true,
    // Routes that nobody asks for would take memory for nothing.
    preloadEntriesOnStart: false,
    // LIMITS.requestBytes, which lib/server has checked by then.
    serverActions: { bodySizeLimit: "8mb" },
  },
};
